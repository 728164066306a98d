#pragma once

#include <iosfwd>

#include "service/history/records.hpp"

// The export's format, which docs/reference/recordings.md describes. It shares nothing with the
// API's views, so that a change to one of those cannot change it by accident. Both directions hold
// only one entry in memory at a time.
namespace detent::api {

// Raise it with any change that an older Detent would refuse or misread, and go on reading the old.
inline constexpr int archive_version = 3;

// Whatever this writes, `read_archive` accepts.
void write_archive(service::Archive& archive, std::ostream& text);

// Throws a BadRequest that names the place and the cause.
void read_archive(std::istream& text, service::Staging& staging);

}  // namespace detent::api

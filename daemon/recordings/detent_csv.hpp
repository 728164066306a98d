#pragma once

#include <istream>

#include "recordings/recording.hpp"

namespace detent::recordings {

// Reads Detent's own format, which docs/recordings.md describes. Throws RecordingError.
void read_detent_csv(std::istream& stream, RecordingSink& sink);

}  // namespace detent::recordings

#pragma once

#include <string>

namespace detent::input {

// Sentences are made with dates like "2026-03-01". This writes them as the C library's locale does,
// unless that is the plain "C".
std::string with_local_dates(std::string text);

}  // namespace detent::input

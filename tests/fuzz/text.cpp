// The small parsers: headers, dates, devices' names and packed events.

#include "input/text.hpp"

#include "http/access.hpp"
#include "store/packing.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace detent;
  const std::string text{data, data + size};
  http::refuse_stranger(text, text);
  http::token_in_authorization(text);
  http::token_in_protocols(text);
  input::parse_time(text);
  if (const std::string clean = input::printable(text); input::printable(clean) != clean)
    __builtin_trap();
  try {
    store::unpack({data, data + size}, {});
  } catch (const store::StoreError& /*damaged*/) {
  }
  return 0;
}

#include "store/packing.hpp"

namespace detent::store {
namespace {

constexpr int type_bits = 4;
constexpr std::int64_t type_slots = 1 << type_bits;

void put(Blob& blob, std::int64_t number) {
  auto bits = static_cast<std::uint64_t>(number) << 1U;
  if (number < 0) bits = ~bits;
  for (; bits >= 0x80; bits >>= 7U) blob.push_back(static_cast<std::uint8_t>(bits | 0x80U));
  blob.push_back(static_cast<std::uint8_t>(bits));
}

// Removes the number from the front of the bytes.
std::int64_t take(std::span<const std::uint8_t>& bytes) {
  std::uint64_t bits = 0;
  for (unsigned shift = 0; !bytes.empty() && shift < 56; shift += 7) {
    const std::uint8_t byte = bytes.front();
    bytes = bytes.subspan(1);
    bits |= std::uint64_t{byte & 0x7fU} << shift;
    if (byte < 0x80) {
      return static_cast<std::int64_t>((bits & 1U) != 0 ? ~(bits >> 1U) : bits >> 1U);
    }
  }
  throw StoreError{"stored events are damaged"};
}

}  // namespace

Blob pack(std::span<const input::Event> events) {
  Blob blob;
  for (std::size_t i = 0; i < events.size(); ++i) {
    put(blob, i == 0 ? 0 : (events[i].at - events[i - 1].at).count());
    put(blob, events[i].value * type_slots + static_cast<std::int64_t>(events[i].type));
  }
  return blob;
}

// A page may ask for a week of events, so the calls in here are inlined even in code compiled for
// size.
[[gnu::flatten]] std::vector<input::Event> unpack(const Blob& packed, input::MonotonicTime start) {
  std::vector<input::Event> events;
  events.reserve(packed.size() / 4);
  for (std::span<const std::uint8_t> rest = packed; !rest.empty();) {
    start += input::Duration{take(rest)};
    const std::int64_t word = take(rest);
    input::Event& event = events.emplace_back();
    event.at = start;
    event.type = static_cast<input::EventType>(word & (type_slots - 1));
    event.value = static_cast<std::int32_t>(word >> type_bits);
  }
  return events;
}

}  // namespace detent::store

#pragma once

#include <bitset>
#include <map>
#include <optional>

#include "input/device.hpp"
#include "input/key.hpp"

namespace detent::platform {

// Puts each keyboard's changes together from two sources. Raw Input names the keyboard, but misses
// what repair's hook keeps back. The hook knows that, but not which keyboard sent it.
class HeardKeys {
 public:
  // Returns whether it is a change, and no auto-repeat and nothing that the hook has told already.
  bool on_raw(input::Handle keyboard, const input::Keystroke& stroke);
  // For a key on a keyboard that is not opted in. Its bounce is then counted for no other.
  void on_raw_from_unheard(input::MonotonicTime at);

  // Returns the keyboard whose change it is, unless it is none. A bounce follows its own key within
  // a moment, so that is the keyboard that has just been used. Otherwise it is the one that is
  // `repaired`.
  std::optional<input::Handle> on_kept_back(input::Handle repaired, const input::Keystroke& stroke);

 private:
  bool changes(input::Handle keyboard, const input::Keystroke& stroke);

  std::map<input::Handle, std::bitset<input::key_codes>> held_;
  std::optional<input::Handle> latest_;  // none for one that is not heard
  std::optional<input::MonotonicTime> latest_at_;
};

}  // namespace detent::platform

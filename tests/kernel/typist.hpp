#pragma once

#include <chrono>
#include <cstdint>
#include <functional>
#include <map>
#include <string>
#include <thread>

#include "tests/kernel/devices.hpp"
#include "tests/kernel/seat.hpp"

namespace detent::test {

// A keyboard with letter keys, and a hand on it.
class Typist {
 public:
  explicit Typist(const std::string& name = "Keys", std::uint16_t product = 2,
                  const std::string& port = "usb-test-2/input0")
      : keyboard_{{.name = name,
                   .product = product,
                   .port = port,
                   .descriptor = rollover_keyboard_descriptor()}} {}

  void type(const std::string& letters) const {
    for (const char letter : letters) press(letter, 70, 200);
  }
  void bounce(char letter) const {
    press(letter, 80, 8);
    press(letter, 8, 200);
  }
  void press(char letter, int held_ms, int then_ms) const {
    keyboard_.send({2, static_cast<std::uint8_t>(letter - 'a' + 4), 0, 0});
    std::this_thread::sleep_for(std::chrono::milliseconds{held_ms});
    keyboard_.send({2, 0, 0, 0});
    std::this_thread::sleep_for(std::chrono::milliseconds{then_ms});
  }

 private:
  HidDevice keyboard_;
};

// The letters that the desktop gets meanwhile.
inline std::string typed_on(Seat& seat, const std::function<void()>& typing) {
  const std::map<unsigned, char> letters{{KEY_A, 'a'}, {KEY_B, 'b'}, {KEY_E, 'e'}, {KEY_H, 'h'},
                                         {KEY_L, 'l'}, {KEY_O, 'o'}, {KEY_X, 'x'}};
  const std::size_t before = seat.seen().keys.size();
  typing();
  std::this_thread::sleep_for(std::chrono::milliseconds{200});
  const Seat::Seen seen = seat.seen();
  std::string text;
  for (std::size_t i = before; i < seen.keys.size(); ++i) {
    if (letters.contains(seen.keys[i])) text += letters.at(seen.keys[i]);
  }
  return text;
}

}  // namespace detent::test

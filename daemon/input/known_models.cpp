#include "input/known_models.hpp"

#include <algorithm>
#include <initializer_list>

#include "input/text.hpp"

namespace detent::input {
namespace {

using Words = std::initializer_list<std::string_view>;

bool mentions(std::string_view name, Words words) {
  const std::string text = lower_case(name);
  return std::ranges::any_of(
      words, [&text](std::string_view word) { return text.find(word) != std::string::npos; });
}

bool is_one_of(std::string_view model, Words starts) {
  return std::ranges::any_of(starts,
                             [model](std::string_view start) { return model.starts_with(start); });
}

// Owners rename Apple's devices, so those go by model.
bool is_touch_surface(std::string_view model, std::string_view name) {
  const Words magic_mice{"05ac:030d", "05ac:0269", "004c:0269", "05ac:0323", "004c:0323"};
  const Words logitech_touch_keyboards{"046d:4024", "046d:404b", "046d:404c", "046d:404d"};
  return is_one_of(model, magic_mice) || is_one_of(model, logitech_touch_keyboards) ||
         mentions(name, {"magic mouse", "arc mouse", "touch mouse", "touch keyboard", "touchpad",
                         "trackpad", "trackpoint", "k400", "k830"});
}

bool is_emulated(std::string_view name) {
  return mentions(name, {"vmware", "virtualbox", "vmbus", "virtio", "qemu usb tablet",
                         "imps/2 generic wheel mouse"});
}

bool is_roller_bar(std::string_view model, std::string_view name) {
  const Words contour_bars_and_their_receiver{"0b33:0401", "0b33:0404", "0b33:0703",
                                              "0b33:1000", "0b33:1004", "0b33:2000"};
  return is_one_of(model, contour_bars_and_their_receiver) || mentions(name, {"rollermouse"});
}

// The other mice that libinput marks with ModelBouncingKeys. Their wheels are ordinary ones.
bool has_bouncing_buttons(std::string_view model) {
  return is_one_of(model, {"045e:0800", "09da:9090", "1d57:ad03", "258a:0036"});
}

}  // namespace

Unjudged unjudged_parts(std::string_view model, std::string_view name) {
  const bool is_no_wheel_mouse =
      is_touch_surface(model, name) || is_emulated(name) || is_roller_bar(model, name);
  return {.wheel = is_no_wheel_mouse, .buttons = is_no_wheel_mouse || has_bouncing_buttons(model)};
}

bool is_lighting(std::string_view model, std::string_view name) {
  const Words razer_mats_and_stands{"1532:007e", "1532:0c", "1532:0f"};
  return is_one_of(model, razer_mats_and_stands) ||
         mentions(name, {"mouse mat", "mousemat", "mouse pad", "mousepad", "mouse bungee",
                         "qck prism", "mm700", "mm800"});
}

bool changes_mode_when_opened(std::string_view model) { return model.starts_with("28de:"); }

NameHints hints_in(std::string_view name) {
  const bool trackball = mentions(name, {"trackball"});
  return {.mouse = trackball || mentions(name, {"mouse", "mx master", "mx anywhere"}),
          .trackball = trackball,
          .keyboard = mentions(name, {"keyboard", " keys", "logitech k", "ergo k"}),
          .receiver = mentions(name, {"receiver", "transceiver", "dongle", "2.4g", "combo"}),
          .controller = mentions(name, {"controller", "gamepad", "joystick"}),
          .touchpad = mentions(name, {"touchpad", "trackpad"})};
}

}  // namespace detent::input

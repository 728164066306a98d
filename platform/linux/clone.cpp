#include "platform/linux/clone.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <libudev.h>
#include <linux/uinput.h>
#include <sys/stat.h>

#include <algorithm>
#include <array>
#include <filesystem>
#include <thread>

#include "platform/linux/lights.hpp"
#include "platform/linux/node_codes.hpp"

namespace detent::platform {
namespace {

// libinput takes a pointer's speed and a wheel's step from these. udev looks them up only for a
// device on a real bus, so the clone carries their values in its "phys", for a rule to copy.
constexpr std::array speed_properties{"MOUSE_DPI",
                                      "MOUSE_WHEEL_CLICK_ANGLE",
                                      "MOUSE_WHEEL_CLICK_COUNT",
                                      "MOUSE_WHEEL_CLICK_ANGLE_HORIZONTAL",
                                      "MOUSE_WHEEL_CLICK_COUNT_HORIZONTAL",
                                      "ID_INPUT_TRACKBALL"};

constexpr const char* bell_phys = "detent-repair-has-let-go";

using UdevDevice = Owned<udev_device, udev_device_unref>;

std::string property_of(udev_device* device, const char* name) {
  const char* value = udev_device_get_property_value(device, name);
  return value != nullptr ? value : "";
}

// One word for each property. Of "400@125 *800@125", libinput uses the number after the star.
std::string speed_of(udev_device* device) {
  std::string words;
  for (const char* name : speed_properties) {
    const std::string value = property_of(device, name);
    const long number = std::strtol(value.c_str() + (value.find('*') + 1), nullptr, 10);
    words += value.empty() ? " none" : fmt::format(" {}", number);
  }
  return words;
}

void set_up(int uinput, unsigned long request, auto argument) {
  if (ioctl(uinput, request, argument) < 0) throw_errno("a copy of the device cannot be made");
}

// Null until udev has finished with it.
UdevDevice announced_node(udev* context, const std::string& syspath) {
  std::error_code missing;
  for (const auto& entry : std::filesystem::directory_iterator{syspath, missing}) {
    if (!entry.path().filename().string().starts_with("event")) continue;
    UdevDevice node{udev_device_new_from_syspath(context, entry.path().c_str())};
    if (node && udev_device_get_is_initialized(node.get()) > 0) return node;
  }
  return nullptr;
}

}  // namespace

std::string clone_rules() {
  std::string rules =
      fmt::format(R"(# The user at the seat may make virtual input devices, for Detent's repair.
# To undo: sudo detent permit --undo --repair
ACTION=="remove", GOTO="detent_repair_end"
SUBSYSTEM=="misc", KERNEL=="uinput", TAG+="uaccess", OPTIONS+="static_node=uinput"
SUBSYSTEM!="input", GOTO="detent_repair_end"

# keyd had taken Detent's copy of a device. This has it take the device itself.
ACTION=="add", ENV{{PHYS}}=="?{1}?", RUN+="/bin/sh -c 'keyd reload || keyd.rvaiya reload || true'"

# Detent's copy of a mouse has that mouse's speed in its "phys".
KERNEL=="event*", ATTRS{{phys}}=="{0} *", PROGRAM="/bin/echo $attr{{phys}}", GOTO="detent_clone"
GOTO="detent_repair_end"
LABEL="detent_clone"
)",
                  clone_mark, bell_phys);
  for (std::size_t i = 0; i < speed_properties.size(); ++i) {
    rules += fmt::format("ENV{{{0}}}=\"%c{{{1}}}\"\nENV{{{0}}}==\"none\", ENV{{{0}}}=\"\"\n",
                         speed_properties.at(i), i + 2);
  }
  return rules + "LABEL=\"detent_repair_end\"\n";
}

void ring_for_remappers(int uinput) {
  const uinput_setup setup{.id = {.bustype = BUS_VIRTUAL}, .name = "Detent has let go"};
  ioctl(uinput, UI_DEV_DESTROY);
  ioctl(uinput, UI_SET_PHYS, bell_phys);
  ioctl(uinput, UI_DEV_SETUP, &setup);
  ioctl(uinput, UI_DEV_CREATE);
  ioctl(uinput, UI_DEV_DESTROY);
}

Clone::Clone(int source, const std::string& path)
    : source_{source}, fd_{open(uinput_path, O_RDWR | O_NONBLOCK | O_CLOEXEC)} {
  if (!fd_) throw_errno(fmt::format("{} cannot be opened", uinput_path));
  struct stat about {};
  uinput_setup setup{};
  if (fstat(source, &about) != 0 || ioctl(source, EVIOCGID, &setup.id) < 0 ||
      ioctl(source, EVIOCGNAME(sizeof setup.name - 1), setup.name) < 0) {
    throw_errno("the device cannot be read");
  }
  const UdevDevice node{udev_device_new_from_devnum(context_.get(), 'c', about.st_rdev)};
  if (!node) throw_errno("udev does not know the device");
  if (const std::string seat = property_of(node.get(), "ID_SEAT"); !seat.empty() && seat != "seat0")
    throw std::runtime_error{"a copy of the device would belong to another seat"};
  speed_ = speed_of(node.get());

  copy_abilities();
  set_up(fd(), UI_SET_PHYS, fmt::format("{}{} {}", clone_mark, speed_, path).c_str());
  set_up(fd(), UI_DEV_SETUP, &setup);
  if (announcements_ && udev_monitor_enable_receiving(announcements_.get()) < 0)
    announcements_.reset();
  const Lights lights{source};
  set_up(fd(), UI_DEV_CREATE, 0);
  std::array<char, 64> name{};
  set_up(fd(), UI_GET_SYSNAME(name.size() - 1), name.data());
  syspath_ = fmt::format("/sys/devices/virtual/input/{}", name.data());
  lights.write_to(source);
  lights.write_to(fd());
}

// Auto-repeat is left out, since the mouse's own repeats are passed on.
void Clone::copy_abilities() {
  constexpr std::array<std::pair<unsigned, unsigned long>, 6> setters{{{EV_KEY, UI_SET_KEYBIT},
                                                                       {EV_REL, UI_SET_RELBIT},
                                                                       {EV_ABS, UI_SET_ABSBIT},
                                                                       {EV_MSC, UI_SET_MSCBIT},
                                                                       {EV_LED, UI_SET_LEDBIT},
                                                                       {EV_SW, UI_SET_SWBIT}}};
  for (const auto& [type, setter] : setters) {
    const std::vector<unsigned> codes = codes_in(source_, EVIOCGBIT(type, bitmap_bytes));
    if (!codes.empty()) set_up(fd(), UI_SET_EVBIT, type);
    if (type == EV_KEY) keys_ = codes;
    for (const unsigned code : codes) {
      set_up(fd(), setter, code);
      uinput_abs_setup axis{.code = static_cast<std::uint16_t>(code)};
      if (type == EV_ABS && ioctl(source_, EVIOCGABS(code), &axis.absinfo) == 0)
        set_up(fd(), UI_ABS_SETUP, &axis);
    }
  }
  for (const unsigned property : codes_in(source_, EVIOCGPROP(bitmap_bytes)))
    set_up(fd(), UI_SET_PROPBIT, property);
}

bool Clone::was_announced() {
  if (!announcements_) return !node().empty();
  while (const UdevDevice one{udev_monitor_receive_device(announcements_.get())}) {
    if (std::string_view{udev_device_get_syspath(one.get())}.starts_with(syspath_ + "/event")) {
      announcements_.reset();
      return true;
    }
  }
  return false;
}

std::string Clone::node() const {
  const UdevDevice announced = announced_node(context_.get(), syspath_);
  return announced ? property_of(announced.get(), "DEVNAME") : "";
}

bool Clone::has_speed_of_source() const {
  const UdevDevice node = announced_node(context_.get(), syspath_);
  return node && speed_of(node.get()) == speed_;
}

// Newer kernels would keep an event's time. libinput takes one that was held for a sign of a slow
// system, and logs that. So the events go without their times, and the kernel gives them the
// present.
void Clone::send(std::span<const input_event> events) const {
  std::array<input_event, most_at_once> untimed;
  while (!events.empty()) {
    const auto piece = events.first(std::min(events.size(), most_at_once));
    std::ranges::transform(piece, untimed.begin(), [](const input_event& raw) {
      return input_event{{}, raw.type, raw.code, raw.value};
    });
    if (write(fd(), untimed.data(), piece.size_bytes()) < 0)
      throw_errno("the copy of the device cannot be written to");
    events = events.subspan(piece.size());
    if (!events.empty()) std::this_thread::sleep_for(time_to_read);
  }
}

// The kernel passes on only the keys whose state this changes.
void Clone::release_keys(const std::vector<unsigned>& but_these) const {
  std::vector<input_event> events;
  for (const unsigned key : keys_) {
    if (std::ranges::count(but_these, key) == 0)
      events.push_back({.type = EV_KEY, .code = static_cast<std::uint16_t>(key)});
  }
  events.push_back({.type = EV_SYN, .code = SYN_REPORT});
  send(events);
}

void Clone::copy_lights_to_source() const {
  Lights lights;
  for (input_event asked{}; read(fd(), &asked, sizeof asked) > 0;) {
    if (asked.type == EV_LED) lights.set(asked.code, asked.value != 0);
  }
  lights.write_to(source_);
}

}  // namespace detent::platform

#include "tests/kernel/devices.hpp"

#include <fcntl.h>
#include <linux/uhid.h>
#include <poll.h>
#include <sys/eventfd.h>

#include <algorithm>
#include <array>

namespace detent::test {
namespace {

using namespace std::chrono_literals;
using platform::throw_errno;

Bytes join(std::initializer_list<Bytes> pieces) {
  Bytes all;
  for (const Bytes& piece : pieces) all.insert(all.end(), piece.begin(), piece.end());
  return all;
}

// clang-format off
Bytes mouse_with(const Bytes& wheel, const Bytes& more = {}) {
  return join({
      {0x05, 0x01, 0x09, 0x02, 0xa1, 0x01, 0x85, 0x01},  // a mouse, report 1
      {0x05, 0x09, 0x19, 0x01, 0x29, 0x08, 0x15, 0x00, 0x25, 0x01, 0x75, 0x01, 0x95, 0x08, 0x81, 0x02},  // buttons
      {0x05, 0x01, 0x09, 0x30, 0x09, 0x31, 0x15, 0x81, 0x25, 0x7f, 0x75, 0x08, 0x95, 0x02, 0x81, 0x06},  // X, Y
      wheel, more, {0xc0}});
}

Bytes plain_wheel() { return {0x09, 0x38, 0x15, 0x81, 0x25, 0x7f, 0x75, 0x08, 0x95, 0x01, 0x81, 0x06}; }

// Report 2: the keys that are down.
Bytes keys_up_to(std::uint8_t last, std::uint8_t at_a_time = 1) {
  return {0x85, 0x02, 0x05, 0x07, 0x19, 0x00, 0x29, last, 0x15, 0x00, 0x26, last, 0x00, 0x75, 0x08, 0x95, at_a_time, 0x81, 0x00};
}
// clang-format on

void write_event(int fd, const uhid_event& event) {
  if (write(fd, &event, sizeof event) < 0) throw_errno("cannot write to uhid");
}

}  // namespace

Bytes mouse_descriptor() { return mouse_with(plain_wheel()); }

Bytes high_resolution_mouse_descriptor() {
  const Bytes multiplier{0x09, 0x48, 0x15, 0x00, 0x25, 0x01, 0x35, 0x01, 0x45, 0x08,
                         0x75, 0x08, 0x95, 0x01, 0xb1, 0x02, 0x35, 0x00, 0x45, 0x00};
  return mouse_with(join({{0xa1, 0x02}, multiplier, plain_wheel(), {0xc0}}));
}

Bytes keyboard_descriptor() {
  return join({{0x05, 0x01, 0x09, 0x06, 0xa1, 0x01}, keys_up_to(0xe7), {0xc0}});
}

Bytes rollover_keyboard_descriptor() {
  return join({{0x05, 0x01, 0x09, 0x06, 0xa1, 0x01}, keys_up_to(0xe7, 3), {0xc0}});
}

Bytes typing_mouse_descriptor() { return mouse_with(plain_wheel(), keys_up_to(0x1d)); }

Bytes mouse_and_keyboard_descriptor() {
  const Bytes lights{0x05, 0x08, 0x19, 0x01, 0x29, 0x08, 0x25,
                     0x01, 0x75, 0x01, 0x95, 0x08, 0x91, 0x02};
  return mouse_with(plain_wheel(), join({keys_up_to(0xe7), lights}));
}

Bytes gamepad_descriptor() {
  return join({{0x05, 0x01, 0x09, 0x05, 0xa1, 0x01, 0x85, 0x03},
               {0x05, 0x09, 0x19, 0x01, 0x29, 0x08, 0x15, 0x00, 0x25, 0x01},
               {0x75, 0x01, 0x95, 0x08, 0x81, 0x02},
               {0x05, 0x01, 0x09, 0x30, 0x09, 0x31, 0x15, 0x81, 0x25, 0x7f},
               {0x75, 0x08, 0x95, 0x02, 0x81, 0x02, 0xc0}});
}

HidDevice::HidDevice(const Model& model) : fd_{open("/dev/uhid", O_RDWR | O_CLOEXEC)} {
  if (!fd_) throw_errno("these tests run under tests/kernel/boot: cannot open /dev/uhid");
  uhid_event event{.type = UHID_CREATE2};
  uhid_create2_req& create = event.u.create2;
  std::ranges::copy(model.name, create.name);
  std::ranges::copy(model.port, create.phys);
  std::ranges::copy(model.serial, create.uniq);
  std::ranges::copy(model.descriptor, create.rd_data);
  create.rd_size = static_cast<std::uint16_t>(model.descriptor.size());
  create.bus = model.bus;
  create.vendor = model.vendor;
  create.product = model.product;
  write_event(fd_.get(), event);
  answering_ = std::jthread{[this](const std::stop_token& stop) { answer_requests(stop); }};
}

// The kernel turns the resolution multiplier on, and waits to be told that it is.
void HidDevice::answer_requests(const std::stop_token& stop) const {
  // With no timeout, the simulated clock can skip a long sleep at once.
  const platform::Descriptor stopped{eventfd(0, EFD_CLOEXEC)};
  const std::stop_callback on_stop{stop, [&stopped] { eventfd_write(stopped.get(), 1); }};
  while (!stop.stop_requested()) {
    std::array<pollfd, 2> polled{{{fd_.get(), POLLIN, 0}, {stopped.get(), POLLIN, 0}}};
    uhid_event request{};
    if (poll(polled.data(), polled.size(), -1) <= 0 || polled[0].revents == 0 ||
        read(fd_.get(), &request, sizeof request) <= 0)
      continue;
    if (request.type != UHID_SET_REPORT) continue;
    uhid_event reply{.type = UHID_SET_REPORT_REPLY};
    reply.u.set_report_reply.id = request.u.set_report.id;
    write_event(fd_.get(), reply);
  }
}

void HidDevice::send(const Bytes& report) const {
  uhid_event event{.type = UHID_INPUT2};
  event.u.input2.size = static_cast<std::uint16_t>(report.size());
  std::ranges::copy(report, event.u.input2.data);
  write_event(fd_.get(), event);
}

void HidDevice::click() const {
  send({1, 1, 0, 0, 0});
  send({1, 0, 0, 0, 0});
}

void HidDevice::scroll(int ticks, std::chrono::milliseconds pace) const {
  for (int i = 0; i < ticks; ++i) {
    turn(-1);
    std::this_thread::sleep_for(pace);
  }
}

void HidDevice::glitch() const {
  scroll(5, 20ms);
  turn(1);
  std::this_thread::sleep_for(12ms);
  scroll(5, 20ms);
  std::this_thread::sleep_for(200ms);
}

Remapper::Remapper(const std::string& node, const char* clone_name)
    : grabbed_{open(node.c_str(), O_RDONLY | O_CLOEXEC)} {
  if (ioctl(grabbed_.get(), EVIOCGRAB, 1) != 0) throw_errno("cannot grab " + node);
  const platform::Owned<libevdev, libevdev_free> plan{libevdev_new()};
  libevdev_set_name(plan.get(), clone_name);
  libevdev_enable_event_code(plan.get(), EV_KEY, BTN_LEFT, nullptr);
  for (const unsigned axis : {REL_X, REL_Y, REL_WHEEL, REL_WHEEL_HI_RES}) {
    libevdev_enable_event_code(plan.get(), EV_REL, axis, nullptr);
  }
  libevdev_uinput* clone = nullptr;
  const int error =
      -libevdev_uinput_create_from_device(plan.get(), LIBEVDEV_UINPUT_OPEN_MANAGED, &clone);
  if (error != 0) throw_errno("cannot make a virtual mouse", error);
  clone_.reset(clone);
}

// In whole notches only, although the clone announces high resolution.
void Remapper::scroll(int ticks) const {
  for (int i = 0; i < ticks; ++i) {
    libevdev_uinput_write_event(clone_.get(), EV_REL, REL_WHEEL, -1);
    libevdev_uinput_write_event(clone_.get(), EV_SYN, SYN_REPORT, 0);
    std::this_thread::sleep_for(12ms);
  }
}

}  // namespace detent::test

// A fresh desk with a worn mouse, for relief.spec.js, which uses its dashboard from outside. It
// prints a sign-in link, and then what the desktop gets from the mouse. It does that twice.

#include <fmt/format.h>
#include <systemd/sd-bus.h>

#include <filesystem>
#include <fstream>
#include <nlohmann/json.hpp>

#include "tests/kernel/hands.hpp"
#include "tests/kernel/seat.hpp"
#include "tests/package/debian.hpp"

namespace detent::test {
namespace {

constexpr const char* password = "sesame";

// Answers polkit as a user at the desktop's dialog does, through polkit's own helper.
int enter_password(sd_bus_message* call, void* /*context*/, sd_bus_error* /*error*/) {
  const char* action = nullptr;
  const char* cookie = nullptr;
  if (sd_bus_message_is_method_call(call, nullptr, "BeginAuthentication") <= 0 ||
      sd_bus_message_read(call, "sss", &action, nullptr, nullptr) < 0 ||
      sd_bus_message_skip(call, "a{ss}") < 0 || sd_bus_message_read(call, "s", &cookie) < 0) {
    return 0;
  }
  std::ofstream{"/tmp/dialogs", std::ios::app} << action << ' ';
  std::FILE* helper = popen("/usr/lib/polkit-1/polkit-agent-helper-1 user >/dev/null", "w");
  fmt::print(helper, "{}\n{}\n", cookie, password);
  pclose(helper);
  return sd_bus_reply_method_return(call, "");
}

[[noreturn]] void be_password_dialog() {
  sd_bus* bus = nullptr;
  sd_bus_open_system(&bus);
  sd_bus_add_object(bus, nullptr, "/dialog", enter_password, nullptr);
  sd_bus_call_method(bus, "org.freedesktop.PolicyKit1", "/org/freedesktop/PolicyKit1/Authority",
                     "org.freedesktop.PolicyKit1.Authority", "RegisterAuthenticationAgent", nullptr,
                     nullptr, "(sa{sv})ss", "unix-session", 1, "session-id", "s",
                     secure_getenv("XDG_SESSION_ID"), "C", "/dialog");
  while (true) {
    if (sd_bus_process(bus, nullptr) <= 0) sd_bus_wait(bus, UINT64_MAX);
  }
}

// The owner goes on scrolling until the repair has been kept.
void install_and_scroll(const Model& model) {
  const HidDevice mouse{model};
  Seat seat;
  shell("rm -f /tmp/dialogs; dpkg --install /detent.deb");
  shell("detent start --no-browser", user);
  const std::string started = shell("detent open --no-browser --json", user);
  fmt::print("link {}\n", Json::parse(started)["sign_in_url"].get<std::string>());
  const auto is_kept = [] {
    const Json repair = Client{}.devices("Test mouse").at(0)["repair"];
    return repair["on"] && repair["confirm_within_s"].is_null();
  };
  while (!is_kept()) mouse.scroll(5, std::chrono::milliseconds{100});

  seat.await_motion(mouse, true);
  const Seat::Seen before = seat.seen();
  for (int i = 0; i < 3; ++i) punctually([&mouse] { mouse.glitch(); });
  wait_for("the ticks", [&] { return seat.seen().down >= before.down + 30; });
  fmt::print("result {} false ticks passed, after the dialogs [{}]\n", seat.seen().up - before.up,
             read_file("/tmp/dialogs"));
  shell("systemctl --user stop detent && rm -r ~/.local/share/detent", user);
  shell("dpkg --purge detent");
}

}  // namespace
}  // namespace detent::test

int main(int argc, char** /*argv*/) try {
  using namespace detent::test;
  if (argc > 1) be_password_dialog();
  std::setvbuf(stdout, nullptr, _IOLBF, 0);
  shell(fmt::format("echo user:{} | chpasswd && usermod -aG sudo user", password));
  log_in("user", "1", "/tests --dialog");
  shell("ip address add 10.0.2.15/24 dev eth0 && ip link set eth0 up");
  shell("systemd-run socat TCP-LISTEN:7418,fork TCP:127.0.0.1:7417");
  install_and_scroll({});
  // This one can type too, so even hearing it needs consent.
  install_and_scroll({.descriptor = typing_mouse_descriptor()});
  return 0;
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}

#pragma once

#include "tests/kernel/rig.hpp"

// For tests on a whole Debian, with systemd and logind.
namespace detent::test {

inline std::string shell(const std::string& script, uid_t as = root) {
  const Outcome outcome = run({"sh", "-ec",
                               "unset DBUS_SESSION_BUS_ADDRESS; PATH=/usr/sbin:$PATH\n"
                               "export XDG_RUNTIME_DIR=/run/user/1000\n" +
                                   script},
                              as);
  if (outcome.status != 0) throw std::runtime_error{script + " failed: " + outcome.output};
  return outcome.output;
}

inline void log_in(const std::string& name, const std::string& terminal,
                   const std::string& command = "sleep infinity") {
  shell("systemd-run -p PAMName=login -p User=" + name + " -p TTYPath=/dev/tty" + terminal +
        " -p StandardInput=tty -E XDG_SEAT=seat0 -E XDG_VTNR=" + terminal + " " + command);
  wait_for(name + "'s session",
           [&] { return shell("loginctl").find("tty" + terminal) != std::string::npos; });
}

}  // namespace detent::test

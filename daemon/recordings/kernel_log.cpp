// [  260.000000] usb 1-2: USB disconnect, device number 20
// [  260.260000] usb 1-2: new low-speed USB device number 21 using xhci_hcd
// [  260.390000] usb 1-2: New USB device found, idVendor=1234, idProduct=5678, bcdDevice= 1.10
// [  260.391000] usb 1-2: Product: Test Mouse
// [  260.394000] input: Test Mouse as /devices/pci0000:00/0000:00:14.0/usb1/1-2/1-2:1.0/...
//
// A Bluetooth device leaves without a line, and is only seen to come back:
//
// [   60.500000] Bluetooth: hci0: Hardware error 0x0c
// [   60.720000] input: Test Mouse as /devices/virtual/misc/uhid/0005:1234:5678.0006/input/input23
//
// `dmesg -T` and `journalctl -k` begin each line with a date and a time of day instead.

#include <algorithm>
#include <array>
#include <utility>

#include "input/connection.hpp"
#include "input/known_models.hpp"
#include "input/text.hpp"
#include "recordings/format.hpp"
#include "recordings/scanner.hpp"

namespace detent::recordings {
namespace {

// A reset adapter has its devices back within this time.
constexpr std::chrono::seconds longest_adapter_reset{20};

bool is_adapter_error(std::string_view line) {
  return contains(line, "bluetooth: hci") &&
         std::ranges::any_of(std::array{"error", "timeout", "timed out", "failed", "resetting"},
                             [line](const char* word) { return contains(line, word); });
}

// "046d:c077" from "idVendor=046d, idProduct=c077".
std::string model_in(std::string_view ids) {
  const auto after = [lower = input::lower_case(ids)](std::string_view name) {
    const std::size_t at = lower.find(name);
    const std::string id = at == std::string::npos ? "" : lower.substr(at + name.size(), 4);
    return id.find_first_not_of("0123456789abcdef") == std::string::npos ? id : "";
  };
  const std::string model = after("idvendor=") + ":" + after("idproduct=");
  return model.size() == 9 ? model : "";
}

bool is_from_kernel(std::string_view line) {
  return contains(line, "usb disconnect, device number") || contains(line, " usb device number ") ||
         (contains(line, "input: ") && contains(line, " as /devices/"));
}

// The times of a log's lines. Dates are written in too many ways to read, so each new one is taken
// for the next day.
class LogClock {
 public:
  // `start` is the line up to its message. Throws BadLine.
  input::Duration read(std::string_view start) {
    const auto is_digit = [start](std::size_t i) { return start[i] >= '0' && start[i] <= '9'; };
    for (std::size_t i = 0; i + 8 <= start.size(); ++i) {
      if (start[i + 2] != ':' || start[i + 5] != ':' ||
          !std::ranges::all_of(std::array{i, i + 1, i + 3, i + 4, i + 6, i + 7}, is_digit))
        continue;
      if (std::exchange(date_, start.substr(0, i)) != start.substr(0, i))
        midnight_ += std::chrono::days{1};
      const auto two_digits = [start](std::size_t at) {
        return 10 * (start[at] - '0') + (start[at + 1] - '0');
      };
      return midnight_ + std::chrono::hours{two_digits(i)} +
             std::chrono::minutes{two_digits(i + 3)} + Scanner{start.substr(i + 6)}.seconds();
    }
    Scanner line{start};
    if (!line.find("[") || contains(start, "[+") || contains(start, " +")) {
      throw BadLine{
          "this kernel log has no times that Detent can read. Give what `sudo dmesg` or "
          "`journalctl -k` prints, with no other option"};
    }
    return line.seconds();
  }

 private:
  std::string date_;
  input::Duration midnight_{};
};

class KernelLogParser final : public Parser {
 public:
  KernelLogParser(Tracks& tracks, std::span<const std::string> before) : tracks_{tracks} {
    for (const std::string& line : before) read_adapter_error(line, input::lower_case(line));
  }

  bool on_line(std::string_view text) override {
    const std::string lower = input::lower_case(text);
    if (const std::size_t at = lower.find("pm: suspend e"); at != std::string::npos) {
      slept_at_ = clock_.read(text.substr(0, at));
      for (auto& [name, port] : ports_) port.is_excused = port.is_excused || !port.back_at;
      return true;
    }
    if (read_adapter_error(text, lower)) return true;
    if (contains(lower, "input: ") && contains(lower, " as /devices/")) {
      read_input(text, lower);
      return true;
    }
    const std::size_t at = lower.find("usb ");
    const std::size_t end = lower.find(": ", at);
    if (end == std::string::npos) return false;
    const std::string name = lower.substr(at + 4, end - at - 4);
    if (!contains(name, "-") || name.find_first_not_of("0123456789-.") != std::string::npos)
      return false;
    read_usb(name, text.substr(0, at), Scanner{text.substr(end + 1)});
    return true;
  }

  void finish() override {
    for (auto& [name, port] : ports_) pass_on(name, port);
  }

 private:
  static constexpr std::size_t most_ports = 1024;

  // What is known since the port's latest disconnection.
  struct Port {
    std::optional<input::Duration> left_at;
    std::optional<input::Duration> back_at;
    bool is_excused = false;
    // These stay until the log says otherwise.
    std::string model;
    std::string product;
    bool is_input = false;
  };

  bool read_adapter_error(std::string_view text, std::string_view lower) try {
    if (!is_adapter_error(lower)) return false;
    adapter_failed_at_ = clock_.read(text.substr(0, lower.find("bluetooth: hci")));
    return true;
  } catch (const BadLine& /*quoted_without_its_time*/) {
    return false;
  }

  void read_usb(const std::string& name, std::string_view start, Scanner message) {
    if (!ports_.contains(name) && ports_.size() == most_ports)
      throw BadLine{"there are more USB ports than any computer has"};
    Port& port = ports_[name];
    if (message.take("usb disconnect")) {
      on_left(name, clock_.read(start));
    } else if (message.take("new usb device found")) {
      const std::string model{message.rest().substr(0, message.rest().find(", bcd"))};
      // Another device has taken the port, or the same one is in another mode.
      if (!port.model.empty() && port.model != model) port = {.back_at = port.back_at};
      port.model = model;
    } else if (message.take("new ") && message.has("usb device number")) {
      if (!port.back_at) port.back_at = clock_.read(start);
    } else if (message.take("product:")) {
      port.product = input::trimmed(message.rest());
    }
  }

  void on_left(const std::string& name, input::Duration at) {
    Port& port = ports_[name];
    pass_on(name, port);
    port.left_at = at;
    port.back_at.reset();
    port.is_excused = slept_at_ && std::chrono::abs(at - *slept_at_) <= input::waking_up;
    for (auto& [other_name, other] : ports_) {
      if (other_name != name && other.left_at &&
          std::chrono::abs(at - *other.left_at) <= input::leaving_together)
        other.is_excused = port.is_excused = true;
    }
  }

  void read_input(std::string_view text, std::string_view lower) {
    const std::size_t line_start = lower.find("input: ");
    const std::size_t from = line_start + 7;
    const std::string_view product = text.substr(from, lower.find(" as /devices/") - from);
    if (const std::size_t id = lower.find("/0005:"); id != std::string_view::npos)
      return read_bluetooth(text.substr(0, line_start), product, lower.substr(id + 6, 14));
    // A Bluetooth adapter's devices are below its port too.
    if (contains(lower, "/bluetooth/")) return;
    for (auto& [name, port] : ports_) {
      if (!contains(lower, "/" + name + ":")) continue;
      port.is_input = true;
      if (port.product.empty()) port.product = product;
    }
  }

  // `id` is as "1234:5678.0006". Its last part is the same for all nodes of one connection. A
  // device also comes back after each sleep, so only a return after an error is a drop-out.
  void read_bluetooth(std::string_view start, std::string_view product, std::string_view id) {
    const std::string model{id.substr(0, id.find('.'))};
    Track& track = tracks_["bluetooth " + model];
    if (std::exchange(bluetooth_ids_[model], id) == id) return;
    if (!track.has_events()) track.set_name(product);
    const input::Duration at = clock_.read(start);
    const input::Duration away = at - adapter_failed_at_.value_or(at);
    const bool has_just_woken =
        slept_at_ && std::chrono::abs(at - away - *slept_at_) <= input::waking_up;
    if (!adapter_failed_at_ || away.count() < 0 || away > longest_adapter_reset || has_just_woken)
      return track.add_connection(at);
    track.add_drop_out(at - away, {away, model, true});
  }

  void pass_on(const std::string& name, const Port& port) {
    if (!port.back_at) return;
    const input::Duration away = *port.back_at - port.left_at.value_or(*port.back_at);
    const bool dropped_out = port.left_at && !port.is_excused && away.count() >= 0 &&
                             away <= input::longest_usb_drop_out;
    // A log that was filtered may not say what the device is.
    const input::NameHints hints = input::hints_in(port.product);
    if (!port.is_input && !hints.mouse && !hints.keyboard && !(dropped_out && port.product.empty()))
      return;
    Track& track = tracks_[name + port.model];
    track.set_name(port.product.empty() ? "The device at USB port " + name : port.product);
    dropped_out ? track.add_drop_out(*port.left_at, {away, model_in(port.model)})
                : track.add_connection(*port.back_at);
  }

  Tracks& tracks_;
  LogClock clock_;
  std::map<std::string, Port> ports_;
  std::map<std::string, std::string> bluetooth_ids_;  // by model
  std::optional<input::Duration> slept_at_;
  std::optional<input::Duration> adapter_failed_at_;
};

}  // namespace

const Format kernel_log{
    "dmesg",
    "A kernel's log does not show whether a device was in use, nor why one on Bluetooth came "
    "back, unless the adapter reported an error.",
    false, is_from_kernel,
    [](Tracks& tracks, std::span<const std::string> before) -> std::unique_ptr<Parser> {
      return std::make_unique<KernelLogParser>(tracks, before);
    }};

}  // namespace detent::recordings

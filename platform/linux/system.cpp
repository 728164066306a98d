#include "platform/system.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <link.h>
#include <malloc.h>
#include <poll.h>
#include <pthread.h>
#include <sys/mman.h>
#include <sys/random.h>

#include <algorithm>
#include <array>
#include <csignal>
#include <ctime>
#include <filesystem>
#include <mutex>
#include <span>
#include <thread>
#include <utility>

#include "platform/linux/activation_token.hpp"
#include "platform/linux/handles.hpp"
#include "platform/linux/installation.hpp"
#include "platform/linux/process.hpp"

namespace detent::platform {
namespace {

std::string exchange_activation_token(std::string next) {
  static std::mutex mutex;
  static std::string token;
  const std::scoped_lock lock{mutex};
  return std::exchange(token, std::move(next));
}

}  // namespace

const Traits traits{.needs_administrator_to_permit = true,
                    .reads_motion_in_background = true,
                    .must_reuse_address = true,
                    .needs_consent_to_repair = true};

void prepare_streams() {}

void report_failure(const std::string& message) {
  std::fprintf(stderr, "detent: %s\n", message.c_str());
}

std::string random_secret() {
  std::array<unsigned char, 32> bytes{};
  if (getentropy(bytes.data(), bytes.size()) != 0) throw_errno("cannot get random numbers");
  return fmt::format("{:02x}", fmt::join(bytes, ""));
}

std::chrono::seconds utc_offset(input::UtcTime at) {
  tzset();  // the zone may have changed since the program started
  const std::time_t seconds =
      std::chrono::floor<std::chrono::seconds>(at).time_since_epoch().count();
  std::tm local{};
  localtime_r(&seconds, &local);
  return std::chrono::seconds{local.tm_gmtoff};
}

bool is_administrator() { return geteuid() == 0; }

bool is_terminal(std::FILE* stream) { return isatty(fileno(stream)) != 0; }

bool is_enter_pressed_within(std::chrono::milliseconds patience) {
  pollfd typed{STDIN_FILENO, POLLIN, 0};
  std::array<char, 256> line{};
  if (poll(&typed, 1, static_cast<int>(patience.count())) <= 0) return false;
  if (read(STDIN_FILENO, line.data(), line.size()) > 0) return true;
  std::this_thread::sleep_for(patience);  // the terminal has closed
  return false;
}

void prepare_signals() {
  // A handler, since programs that we start would inherit SIG_IGN.
  std::signal(SIGPIPE, [](int /*signal*/) {});
  const auto before = std::signal(SIGHUP, [](int /*signal*/) { std::raise(SIGTERM); });
  if (before == SIG_IGN) std::signal(SIGHUP, SIG_IGN);  // under nohup
}

void keep_memory_small() {
  constexpr int threshold = 128 << 10;
  mallopt(M_ARENA_MAX, 1);  // malloc_trim leaves the tops of other threads' arenas alone
  mallopt(M_MMAP_THRESHOLD, threshold);
  mallopt(M_TRIM_THRESHOLD, threshold);

  // The kernel may back a stack of the usual 8 MB with a huge page of 2 MB, however little of it is
  // used. No such page fits into this one.
  constexpr std::size_t stack_bytes = 1 << 20;
  pthread_attr_t threads;
  pthread_attr_init(&threads);
  pthread_attr_setstacksize(&threads, stack_bytes);
  pthread_setattr_default_np(&threads);
  pthread_attr_destroy(&threads);
}

void release_memory() {
  malloc_trim(0);
  const auto release = [](dl_phdr_info* object, std::size_t /*size*/, void* /*unused*/) {
    const auto page = static_cast<std::uintptr_t>(getpagesize());
    for (const auto& segment : std::span{object->dlpi_phdr, object->dlpi_phnum}) {
      if (segment.p_type != PT_LOAD || (segment.p_flags & PF_W) != 0) continue;
      // Only whole pages, since the others may be shared with data that was written.
      const std::uintptr_t start = object->dlpi_addr + segment.p_vaddr;
      const std::uintptr_t first = (start + page - 1) / page * page;
      const std::uintptr_t end = (start + segment.p_filesz) / page * page;
      // NOLINTNEXTLINE(performance-no-int-to-ptr): the loader gives addresses as numbers
      if (first < end) madvise(reinterpret_cast<void*>(first), end - first, MADV_DONTNEED);
    }
    return 0;
  };
  dl_iterate_phdr(release, nullptr);
}

std::string shell_word(const std::string& text) {
  const auto is_plain = [](unsigned char c) {
    return std::isalnum(c) != 0 || c == '/' || c == '.' || c == '_' || c == '-';
  };
  if (std::ranges::all_of(text, is_plain)) return text;
  std::string word = "'";
  for (const char c : text) word += c == '\'' ? std::string{"'\\''"} : std::string{c};
  return word + "'";
}

std::string program_command() {
  const std::filesystem::path& self = own_path();
  // sudo searches only the system's folders, whatever the user's PATH is.
  if (self.empty() || self == "/usr/bin/detent" || self == "/usr/local/bin/detent") return "detent";
  return shell_word(self.string());
}

void set_activation_token(std::string token) { exchange_activation_token(std::move(token)); }

bool open_in_browser(const std::string& url) {
  std::vector<std::string> variables;
  // Programs that use GTK 3 or X11 look for the token under the second name.
  if (const std::string token = exchange_activation_token({}); !token.empty())
    variables = {"XDG_ACTIVATION_TOKEN=" + token, "DESKTOP_STARTUP_ID=" + token};

  std::vector<std::string> command;
  // As our child, the browser would inherit the unit's sandbox and end with it. The description
  // keeps the address out of the journal.
  if (secure_getenv("DETENT_IN_UNIT") != nullptr) {
    command = {"systemd-run", "--user", "--collect", "--property=KillMode=process",
               "--description=Detent's dashboard"};
    for (const std::string& variable : variables) command.push_back("--setenv=" + variable);
    command.emplace_back("--");
  }
  command.insert(command.end(), {"xdg-open", url});
  const auto process = spawn(command, variables);
  // xdg-open may last as long as the browser does.
  if (process) std::thread{succeeds, *process}.detach();
  return process.has_value();
}

}  // namespace detent::platform

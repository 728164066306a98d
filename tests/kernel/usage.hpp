#pragma once

#include <filesystem>
#include <fstream>
#include <string>

namespace detent::test {

// What a process has used so far, by /proc. CPU time and wake-ups are those of its living threads.
struct Usage {
  double cpu_ms = 0;
  std::int64_t wake_ups = 0;
  std::int64_t write_calls = 0;
  std::int64_t disk_bytes = 0;
  double resident_mb = 0;
  double anonymous_mb = 0;
  std::ptrdiff_t descriptors = 0;
  int threads = 0;
};

inline std::int64_t figure_in(const std::filesystem::path& file, const std::string& name) {
  std::ifstream stream{file};
  std::int64_t value = 0;
  for (std::string word; stream >> word;) {
    if (word == name + ":") stream >> value;
  }
  return value;
}

inline Usage usage_of(int pid) {
  const std::filesystem::path process = "/proc/" + std::to_string(pid);
  // The figures in "status" can be megabytes behind, because each thread reports its share late.
  const auto megabytes = [&](const char* name) {
    return static_cast<double>(figure_in(process / "smaps_rollup", name)) * 1024 / 1e6;
  };
  Usage usage{
      .write_calls = figure_in(process / "io", "syscw"),
      .disk_bytes = figure_in(process / "io", "write_bytes"),
      .resident_mb = megabytes("Rss"),
      .anonymous_mb = megabytes("Anonymous"),
      .descriptors = std::distance(std::filesystem::directory_iterator{process / "fd"}, {})};
  for (const auto& thread : std::filesystem::directory_iterator{process / "task"}) {
    double nanoseconds = 0;
    std::ifstream{thread.path() / "schedstat"} >> nanoseconds;
    usage.cpu_ms += nanoseconds / 1e6;
    usage.wake_ups += figure_in(thread.path() / "status", "voluntary_ctxt_switches");
    ++usage.threads;
  }
  return usage;
}

}  // namespace detent::test

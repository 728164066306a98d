#include "platform/windows/window_thread.hpp"

#include <utility>

#include "platform/windows/message_wait.hpp"

namespace detent::platform {
namespace {

constexpr UINT work_is_posted = WM_APP;

thread_local WindowThread* own_thread = nullptr;

}  // namespace

WindowThread::WindowThread(Setup setup) : setup_{std::move(setup)} {
  std::promise<void> created;
  std::future<void> result = created.get_future();
  thread_ = std::thread{[this, promise = std::move(created)]() mutable { run(promise); }};
  result.wait();
  if (window_ == nullptr) thread_.join();
  result.get();
}

WindowThread::~WindowThread() {
  post([this](HWND /*window*/) {
    EndMenu();
    is_running_ = false;
  });
  thread_.join();
}

void WindowThread::post(Work work) {
  const std::scoped_lock lock{mutex_};
  posted_.push_back(std::move(work));
  PostMessageW(window_, work_is_posted, 0, 0);
}

void WindowThread::run_and_wait(const Work& work) {
  const auto task = std::make_shared<std::packaged_task<void(HWND)>>(work);
  std::future<void> result = task->get_future();
  post([task](HWND window) { (*task)(window); });
  result.get();
}

void WindowThread::run(std::promise<void>& created) {
  own_thread = this;
  const WNDCLASSW kind{.lpfnWndProc = procedure,
                       .hInstance = GetModuleHandleW(nullptr),
                       .lpszClassName = setup_.class_name};
  RegisterClassW(&kind);  // which fails harmlessly the second time
  try {
    window_ = CreateWindowExW(0, setup_.class_name, L"Detent", WS_OVERLAPPED, 0, 0, 0, 0,
                              setup_.is_message_only ? HWND_MESSAGE : nullptr, nullptr,
                              kind.hInstance, nullptr);
    if (window_ == nullptr) throw_last_error("cannot make a window");
  } catch (const std::runtime_error&) {
    return created.set_exception(std::current_exception());
  }
  created.set_value();

  while (is_running_) {
    if (wait_for_message(setup_.event)) setup_.on_signal(window_);
    take_messages();
  }
  DestroyWindow(window_);
}

void WindowThread::take_messages() {
  const auto take = [](UINT lowest, UINT highest) {
    for (MSG message{}; PeekMessageW(&message, nullptr, lowest, highest, PM_REMOVE) != 0;)
      DispatchMessageW(&message);
  };
  if (!setup_.on_input) return take(0, 0);
  take(0, WM_INPUT - 1);
  take(WM_INPUT + 1, 0xffff);
  mark_raw_input_seen();
  setup_.on_input();
}

LRESULT CALLBACK WindowThread::procedure(HWND window, UINT message, WPARAM first, LPARAM second) {
  WindowThread& self = *own_thread;
  if (self.window_ == nullptr) return DefWindowProcW(window, message, first, second);
  if (message == work_is_posted) {
    std::unique_lock lock{self.mutex_};
    const std::vector<Work> posted = std::exchange(self.posted_, {});
    lock.unlock();
    for (const Work& work : posted) work(window);
    return 0;
  }
  const auto result = self.setup_.on_message(window, message, first, second);
  return result ? *result : DefWindowProcW(window, message, first, second);
}

}  // namespace detent::platform

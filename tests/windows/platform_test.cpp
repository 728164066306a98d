#include <gmock/gmock.h>

#include <fstream>
#include <utility>

#include "platform/files.hpp"
#include "platform/windows/message_wait.hpp"
#include "platform/windows/raw_decoding.hpp"
#include "tests/support/scratch.hpp"

namespace detent::test {
namespace {

using input::EventType;

TEST(RawInput, WheelDeltasAreSignedAndMayBeFine) {
  RAWMOUSE mouse{};
  mouse.usButtonFlags = RI_MOUSE_WHEEL | RI_MOUSE_BUTTON_4_DOWN | RI_MOUSE_RIGHT_BUTTON_UP;
  mouse.usButtonData = static_cast<USHORT>(-15);
  std::vector<input::Event> events;
  platform::decode_mouse(mouse, {}, events);
  const std::vector<input::Event> expected{
      {{}, EventType::right, 0}, {{}, EventType::back, 1}, {{}, EventType::wheel, -15}};
  EXPECT_EQ(events, expected);
  EXPECT_FALSE(platform::motion_of(mouse, {}));
  mouse.lLastY = -7;
  EXPECT_EQ(platform::motion_of(mouse, {}).value_or(input::Report{}).y, -7);
}

TEST(RawInput, KeysGetLinuxsCodes) {
  EXPECT_EQ(platform::key_of({.MakeCode = 0x39, .VKey = VK_SPACE}), 57);
  EXPECT_EQ(platform::key_of({.MakeCode = 0x48, .Flags = RI_KEY_E0, .VKey = VK_UP}), 103);
  EXPECT_EQ(platform::key_of({.MakeCode = 0x2a, .Flags = RI_KEY_E0, .VKey = 0xff}), std::nullopt);
}

// A queue as Microsoft describes it, in which reading raw input leaves its mark set. Wine clears
// it.
struct StickyQueue {
  void receive(UINT kind) {
    present |= kind;
    fresh |= kind;
  }

  bool sleeps() {
    platform::wait_for_message(nullptr, calls);
    return has_slept;
  }

  UINT present = 0;
  UINT fresh = 0;  // since the thread last asked
  bool has_slept = false;
  platform::MessageQueue calls{
      [this](UINT kinds) -> DWORD {
        return MAKELONG(std::exchange(fresh, fresh & ~kinds) & kinds, present & kinds);
      },
      [this](DWORD events, const HANDLE* /*event*/, DWORD timeout, DWORD kinds,
             DWORD flags) -> DWORD {
        const bool is_woken = (((flags & MWMO_INPUTAVAILABLE) != 0 ? present : fresh) & kinds) != 0;
        has_slept = !is_woken && timeout == INFINITE;
        return is_woken ? WAIT_OBJECT_0 + events : WAIT_TIMEOUT;
      }};
};

TEST(MessageWait, TheThreadSleepsOnceRawInputIsReadAndMissesNothing) {
  StickyQueue queue;
  queue.receive(QS_RAWINPUT);
  EXPECT_FALSE(queue.sleeps());
  platform::mark_raw_input_seen(queue.calls);
  EXPECT_TRUE(queue.sleeps());

  queue.receive(QS_RAWINPUT);
  EXPECT_FALSE(queue.sleeps()) << "a report has come during the read";
  platform::mark_raw_input_seen(queue.calls);
  queue.present |= QS_POSTMESSAGE;
  EXPECT_FALSE(queue.sleeps()) << "a look for other kinds has passed over a message";
}

TEST(WindowsFiles, ALockIsExclusiveAndItsTextCanBeRead) {
  const Scratch scratch;
  const std::filesystem::path folder = scratch.database().parent_path() / "Мышь 鼠";
  platform::prepare_private_folder(folder);
  auto lock = platform::try_lock(folder / "lock");
  lock->announce("7417");
  EXPECT_TRUE(platform::is_locked(folder / "lock"));
  EXPECT_EQ(platform::try_lock(folder / "lock"), nullptr);
  int port = 0;
  std::ifstream{(folder / "lock").string()} >> port;
  EXPECT_EQ(port, 7417);
  lock.reset();
  EXPECT_FALSE(platform::is_locked(folder / "lock"));
}

}  // namespace
}  // namespace detent::test

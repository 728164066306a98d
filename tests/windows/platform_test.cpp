#include <gmock/gmock.h>

#include <fstream>

#include "platform/files.hpp"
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
  EXPECT_EQ(platform::travel_of(mouse), std::nullopt);
}

TEST(RawInput, KeysGetLinuxsCodes) {
  EXPECT_EQ(platform::key_of({.MakeCode = 0x39, .VKey = VK_SPACE}), 57);
  EXPECT_EQ(platform::key_of({.MakeCode = 0x48, .Flags = RI_KEY_E0, .VKey = VK_UP}), 103);
  EXPECT_EQ(platform::key_of({.MakeCode = 0x2a, .Flags = RI_KEY_E0, .VKey = 0xff}), std::nullopt);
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

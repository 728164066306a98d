// The layout's name is in the session's environment or the system's settings. libxkbcommon, which
// every desktop has, says what its keys type. It is loaded only for that moment.
#include "platform/keyboard_layout.hpp"

#include <dlfcn.h>

#include <array>
#include <cstdint>
#include <cstdlib>
#include <fstream>
#include <string>
#include <string_view>

#include "input/text.hpp"

namespace detent::platform {
namespace {

// `name` is "LAYOUT" or "VARIANT".
std::string xkb_setting(const std::string& name) {
  if (std::getenv("XKB_DEFAULT_LAYOUT") != nullptr) {
    const char* value = std::getenv(("XKB_DEFAULT_" + name).c_str());
    return value != nullptr ? value : "";
  }
  for (const char* path : {"/etc/default/keyboard", "/etc/vconsole.conf"}) {
    std::ifstream file{path};
    for (std::string line; std::getline(file, line);) {
      if (!line.starts_with("XKB" + name + "=")) continue;
      std::erase(line, '"');
      return std::string{input::trimmed(line.substr(line.find('=') + 1))};
    }
  }
  return "";
}

template <class Result, class... Arguments>
Result call_xkb(void* library, const char* name, Arguments... arguments) {
  auto* function = reinterpret_cast<Result (*)(Arguments...)>(dlsym(library, name));
  return function != nullptr ? function(arguments...) : Result();
}

// An accent key types nothing by itself.
char32_t character_of(void* library, std::uint32_t symbol) {
  constexpr std::uint32_t first_accent = 0xfe50;
  constexpr std::u32string_view accents = U"`´^~¯˘˙¨";
  if (symbol - first_accent < accents.size()) return accents[symbol - first_accent];
  const auto plain = call_xkb<std::uint32_t>(library, "xkb_keysym_to_utf32", symbol);
  const auto capital =
      call_xkb<std::uint32_t>(library, "xkb_keysym_to_utf32",
                              call_xkb<std::uint32_t>(library, "xkb_keysym_to_upper", symbol));
  return plain == U'ß' || capital == 0 ? plain : capital;
}

}  // namespace

input::KeyLabels key_labels() {
  const std::string layout = xkb_setting("LAYOUT");
  const std::string variant = xkb_setting("VARIANT");
  if (layout.empty() || (layout == "us" && variant.empty())) return {};
  void* xkb = dlopen("libxkbcommon.so.0", RTLD_LAZY);
  if (xkb == nullptr) return {};

  // The fields of xkb_rule_names: rules, model, layout, variant and options.
  const std::array<const char*, 5> names{nullptr, nullptr, layout.c_str(), variant.c_str(), ""};
  void* context = call_xkb<void*>(xkb, "xkb_context_new", 0);
  void* keymap = context == nullptr
                     ? nullptr
                     : call_xkb<void*>(xkb, "xkb_keymap_new_from_names", context, names.data(), 0);
  input::KeyLabels labels;
  for (input::KeyCode key = 1; keymap != nullptr && key < input::key_codes; ++key) {
    constexpr std::uint32_t xkb_offset = 8;
    const std::uint32_t* symbols = nullptr;
    if (input::depends_on_layout(key) &&
        call_xkb<int>(xkb, "xkb_keymap_key_get_syms_by_level", keymap, key + xkb_offset, 0U, 0U,
                      &symbols) > 0 &&
        symbols != nullptr)
      labels[key] = character_of(xkb, *symbols);
  }
  call_xkb<void>(xkb, "xkb_keymap_unref", keymap);
  call_xkb<void>(xkb, "xkb_context_unref", context);
  dlclose(xkb);
  return labels;
}

}  // namespace detent::platform

#pragma once

#include <array>

#include "api/message.hpp"
#include "input/embedded_file.hpp"

namespace detent::http {

std::span<const EmbeddedFile> dashboard_files();

// The dashboard's files hold no data, and need no token.
api::Response serve_page(const api::Request& request);

// On every response. The two cross-origin policies also give the page the browser's finest timer.
inline constexpr auto common_headers = std::to_array<std::pair<const char*, const char*>>({
    {"Content-Security-Policy",
     "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
     "base-uri 'none'; form-action 'none'; frame-ancestors 'none'"},
    {"Cross-Origin-Opener-Policy", "same-origin"},
    {"Cross-Origin-Embedder-Policy", "require-corp"},
    {"Cross-Origin-Resource-Policy", "same-origin"},
    {"X-Content-Type-Options", "nosniff"},
    {"Referrer-Policy", "no-referrer"},
    {"Cache-Control", "no-store"},
});

}  // namespace detent::http

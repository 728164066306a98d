#pragma once

#include <fstream>
#include <nlohmann/json.hpp>

#include "api/api.hpp"
#include "api/sign_in.hpp"
#include "tests/support/running.hpp"

namespace detent::test {

using api::Json;

// A computer that is also asked through its API.
class ApiComputer : public Computer {
 public:
  using Computer::Computer;

  std::string text_from(const std::string& route, const std::string& method = "GET",
                        const std::string& body = "") {
    api::SignIn sign_in{"", loop, {}};
    api::Api api{services->routes(), services->journal, sign_in};
    api::Response response;
    bool is_answered = false;
    api.handle({method, "/api/v1" + route, "", body}, [&](api::Response answer) {
      response = std::move(answer);
      is_answered = true;
    });
    loop.run_until(is_answered);
    EXPECT_TRUE(response.status < 300 || response.status == may_refuse_with)
        << route << response.body;
    if (!response.file) return response.body;
    std::ifstream file{response.file->file(), std::ios::binary};
    return {std::istreambuf_iterator<char>{file}, {}};
  }

  Json call(const std::string& method, const std::string& route, const std::string& body = "") {
    const std::string text = text_from(route, method, body);
    return text.empty() ? Json{} : Json::parse(text);
  }

  Json get(const std::string& route) { return call("GET", route); }
  Json import(const Json& history) { return call("POST", "/import", history.dump()); }

  // Takes a test with the mouse, and returns its result.
  Json take(const char* kind, const char* variant, const Timeline& stroke, int strokes = 1) {
    const std::string route =
        "/tests/" +
        call("POST", "/tests", Json{{"kind", kind}, {"variant", variant}}.dump())["id"].dump();
    for (int i = 0; i < strokes; ++i) {
      scroll(stroke);
      call("POST", route + "/samples", R"({"now_ms": 0, "samples": []})");
    }
    return call("POST", route + "/finish");
  }

  int may_refuse_with = 0;  // an HTTP status
};

}  // namespace detent::test

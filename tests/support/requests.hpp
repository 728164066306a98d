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
    EXPECT_LT(response.status, 300) << response.body;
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
};

}  // namespace detent::test

#include "http/client.hpp"

#include <fmt/core.h>

#include <boost/asio/ip/tcp.hpp>
#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/http.hpp>

namespace detent::http {

namespace asio = boost::asio;
namespace beast = boost::beast;

api::Response fetch(std::uint16_t port, const api::Request& request) {
  constexpr std::chrono::seconds patience{120};
  beast::http::request<beast::http::string_body> message;
  message.method_string(request.method);
  message.target(request.target);
  message.set(beast::http::field::host, fmt::format("127.0.0.1:{}", port));
  message.set(beast::http::field::authorization, "Bearer " + request.token);
  message.body() = request.body;
  message.prepare_payload();

  asio::io_context context;
  asio::ip::tcp::socket socket{context};
  beast::flat_buffer buffer;
  beast::http::response_parser<beast::http::string_body> parser;
  parser.body_limit(std::numeric_limits<std::uint64_t>::max());
  boost::system::error_code error;
  socket.connect({asio::ip::address_v4::loopback(), port}, error);
  if (!error) beast::http::write(socket, message, error);
  if (!error) {
    error = asio::error::timed_out;
    beast::http::async_read(socket, buffer, parser,
                            [&error](const auto& result, std::size_t /*size*/) { error = result; });
    context.run_for(patience);
  }
  if (error) {
    throw std::runtime_error{
        fmt::format("Detent does not answer on port {}: {}", port, error.message())};
  }
  auto response = parser.release();
  return {static_cast<int>(response.result_int()),
          std::string{response[beast::http::field::content_type]}, std::move(response.body())};
}

}  // namespace detent::http

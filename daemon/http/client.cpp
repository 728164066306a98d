#include "http/client.hpp"

#include <fmt/format.h>

#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/write.hpp>
#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/http.hpp>
#include <sstream>

namespace detent::http {
namespace {

namespace asio = boost::asio;
namespace beast = boost::beast;

constexpr std::size_t client_piece_bytes = 65536;

class Connection {
 public:
  // An export or an import of a long history may take minutes before the answer begins.
  Connection(std::uint16_t port, std::chrono::seconds patience) : port_{port}, patience_{patience} {
    complete([&](auto done) {
      socket_.async_connect({asio::ip::address_v4::loopback(), port}, done);
    });
  }

  void send(const api::Request& request, std::istream* upload) {
    beast::http::request<beast::http::empty_body> head;
    head.method_string(request.method);
    head.target(request.target);
    head.set(beast::http::field::host, fmt::format("127.0.0.1:{}", port_));
    head.set(beast::http::field::authorization, "Bearer " + request.token);
    upload != nullptr ? head.chunked(true) : head.content_length(request.body.size());
    std::ostringstream text;
    text << head.base() << request.body;
    write(text.str());
    if (upload == nullptr) return;
    for (std::string piece(client_piece_bytes, '\0');
         upload->read(piece.data(), client_piece_bytes).gcount() > 0;) {
      const auto size = static_cast<std::size_t>(upload->gcount());
      write(fmt::format("{:x}\r\n{}\r\n", size, std::string_view{piece}.substr(0, size)));
    }
    write("0\r\n\r\n");
  }

  api::Response receive(std::ostream* download) {
    beast::flat_buffer buffer;
    buffer.reserve(client_piece_bytes);
    beast::http::response_parser<beast::http::buffer_body> parser;
    parser.body_limit(std::numeric_limits<std::uint64_t>::max());
    api::Response response;
    for (std::string piece(client_piece_bytes, '\0'); !parser.is_done();) {
      parser.get().body().data = piece.data();
      parser.get().body().size = piece.size();
      complete([&](auto done) { beast::http::async_read(socket_, buffer, parser, done); });
      response.status = static_cast<int>(parser.get().result_int());
      const std::string_view read{piece.data(), piece.size() - parser.get().body().size};
      if (download != nullptr && response.status < 400) {
        *download << read;
      } else {
        response.body += read;
      }
    }
    response.content_type = parser.get()[beast::http::field::content_type];
    return response;
  }

 private:
  void write(const std::string& bytes) {
    complete([&](auto done) { asio::async_write(socket_, asio::buffer(bytes), done); });
  }

  // Starts an operation and waits for it, though not for ever.
  void complete(const auto& start) {
    boost::system::error_code error = asio::error::timed_out;
    start([&error](const boost::system::error_code& result, auto... /*size*/) { error = result; });
    context_.restart();
    context_.run_for(patience_);
    if (!error || error == beast::http::error::need_buffer) return;
    throw std::runtime_error{
        fmt::format("Detent does not answer on port {}: {}", port_, error.message())};
  }

  std::uint16_t port_;
  std::chrono::seconds patience_;
  asio::io_context context_;
  asio::ip::tcp::socket socket_{context_};
};

}  // namespace

api::Response fetch(std::uint16_t port, const api::Request& request, const Streams& streams,
                    const AccountCheck& is_own) {
  const bool is_large = streams.upload != nullptr || streams.download != nullptr;
  Connection connection{port, std::chrono::minutes{is_large ? 60 : 2}};
  // The connection's other end has no owner until it is accepted, so the listener is asked about.
  if (is_own && !is_own({.own = {asio::ip::address_v4::loopback().to_uint(), port}})) {
    throw std::runtime_error{fmt::format(
        "a program of another account answers on port {}, so nothing was sent to it", port)};
  }
  connection.send(request, streams.upload);
  return connection.receive(streams.download);
}

}  // namespace detent::http

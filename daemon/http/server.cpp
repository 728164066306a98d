#include "http/server.hpp"

#include <fmt/format.h>

#include <boost/asio/as_tuple.hpp>
#include <boost/asio/co_spawn.hpp>
#include <boost/asio/detached.hpp>
#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/use_awaitable.hpp>
#include <boost/asio/write.hpp>
#include <boost/beast/core.hpp>
#include <boost/beast/http.hpp>
#include <boost/beast/websocket.hpp>
#include <deque>
#include <fstream>
#include <list>

#include "api/live.hpp"
#include "http/access.hpp"
#include "http/pages.hpp"
#include "service/runtime/spool.hpp"

namespace detent::http {
namespace {

namespace asio = boost::asio;
namespace beast = boost::beast;
namespace websocket = beast::websocket;
using namespace std::chrono_literals;
using asio::awaitable;
using asio::use_awaitable;
using asio::ip::tcp;
using beast::http::field;
using Parser = beast::http::request_parser<beast::http::buffer_body>;
using HttpRequest = Parser::value_type;

// docs/reference/api.md lists these limits.
constexpr std::uint32_t most_header_bytes = 16384;
constexpr long most_connections = 128;
constexpr auto idle_limit = 30s;
constexpr std::size_t most_unsent_bytes = std::size_t{1} << 20U;

constexpr std::size_t piece_bytes = 65536;
constexpr auto with_error = asio::as_tuple(use_awaitable);

// One page's WebSocket. A page that stops reading is dropped, and never waited for.
class LivePage : public std::enable_shared_from_this<LivePage> {
 public:
  explicit LivePage(beast::tcp_stream stream) : socket_{std::move(stream)} {}

  awaitable<void> accept(const HttpRequest& request) {
    socket_.next_layer().expires_never();
    socket_.read_message_max(1024);
    if (request[field::sec_websocket_protocol].find(live_protocol) != beast::string_view::npos) {
      socket_.set_option(websocket::stream_base::decorator([](websocket::response_type& response) {
        response.set(field::sec_websocket_protocol, live_protocol);
      }));
    }
    co_await socket_.async_accept(request, use_awaitable);
    is_accepted_ = true;
    start_writing();
  }

  // The page has nothing to say, but reading is what answers pings and sees it close.
  awaitable<void> wait_until_closed() {
    for (beast::flat_buffer ignored;; ignored.clear()) {
      co_await socket_.async_read(ignored, use_awaitable);
    }
  }

  void send(const std::string& message) {
    if (unsent_bytes_ > most_unsent_bytes) return socket_.next_layer().close();
    unsent_bytes_ += message.size();
    unsent_.push_back(message);
    if (is_accepted_ && unsent_.size() == 1) start_writing();
  }

 private:
  void start_writing() {
    if (!unsent_.empty())
      asio::co_spawn(socket_.get_executor(), write_unsent(shared_from_this()), asio::detached);
  }

  static awaitable<void> write_unsent(std::shared_ptr<LivePage> self) {
    while (!self->unsent_.empty()) {
      co_await self->socket_.async_write(asio::buffer(self->unsent_.front()), use_awaitable);
      self->unsent_bytes_ -= self->unsent_.front().size();
      self->unsent_.pop_front();
    }
  }

  websocket::stream<beast::tcp_stream, false> socket_;
  std::deque<std::string> unsent_;
  std::size_t unsent_bytes_ = 0;
  bool is_accepted_ = false;
};

// The connections that are not serving a request with the token, the one that has waited longest
// first. They make room for new ones, so that nobody can keep the owner out.
class IdleConnections {
 public:
  class Entry {
   public:
    Entry(IdleConnections& all, beast::tcp_stream& stream) : all_{all}, stream_{stream} {
      all.streams_.push_back(&stream);
    }
    Entry(const Entry&) = delete;
    Entry& operator=(const Entry&) = delete;
    ~Entry() { leave(); }

    void leave() { all_.streams_.remove(&stream_); }

   private:
    IdleConnections& all_;
    beast::tcp_stream& stream_;
  };

  // Returns false if there is none.
  bool close_oldest() {
    if (streams_.empty()) return false;
    streams_.front()->close();
    streams_.pop_front();
    return true;
  }

 private:
  std::list<beast::tcp_stream*> streams_;
};

awaitable<void> write(beast::tcp_stream& stream, api::Response answer, bool keep_alive,
                      bool is_head = false) {
  beast::http::response<beast::http::string_body> response;
  response.result(static_cast<unsigned>(answer.status));
  for (const auto& [name, value] : common_headers) response.set(name, value);
  for (const auto& [name, value] : answer.headers) response.set(name, value);
  if (!answer.content_type.empty()) response.set(field::content_type, answer.content_type);
  response.keep_alive(keep_alive);
  response.body() = std::move(answer.body);
  if (answer.status != 204) response.content_length(response.body().size());
  if (answer.file) response.content_length(std::filesystem::file_size(answer.file->file()));
  if (is_head) response.body().clear();
  stream.expires_after(idle_limit);
  co_await beast::http::async_write(stream, response, use_awaitable);
  if (!answer.file || is_head) co_return;
  std::ifstream file{answer.file->file(), std::ios::binary};
  for (std::string piece(piece_bytes, '\0'); file.read(piece.data(), piece_bytes).gcount() > 0;) {
    stream.expires_after(idle_limit);
    co_await asio::async_write(stream, asio::buffer(piece, static_cast<std::size_t>(file.gcount())),
                               use_awaitable);
  }
}

// Beast's own limit leaves out the request's first line, and the headers that it has parsed.
awaitable<beast::error_code> read_header(beast::tcp_stream& stream, beast::flat_buffer& buffer,
                                         Parser& parser) {
  parser.header_limit(most_header_bytes);
  for (std::size_t parsed = 0;;) {
    beast::error_code error = beast::http::error::need_more;
    const std::size_t taken = buffer.size() > 0 ? parser.put(buffer.data(), error) : 0;
    buffer.consume(taken);
    parsed += taken;
    const bool needs_more = error == beast::http::error::need_more;
    if (parsed + (needs_more ? buffer.size() : 0) > most_header_bytes)
      co_return beast::http::error::header_limit;
    if (!needs_more) co_return error;
    const auto [failure, size] = co_await stream.async_read_some(buffer.prepare(4096), with_error);
    if (failure) co_return failure;
    buffer.commit(size);
  }
}

// Into the request's file if it has one, and otherwise into its body.
awaitable<beast::error_code> read_body(beast::tcp_stream& stream, beast::flat_buffer& buffer,
                                       Parser& parser, api::Request& request) {
  if (parser.is_done()) co_return beast::error_code{};
  std::ofstream file;
  if (request.file) {
    file.open(request.file->file(), std::ios::binary);
    buffer.reserve(piece_bytes);
  }
  for (std::string piece(request.file ? piece_bytes : 4096, '\0'); !parser.is_done();) {
    parser.get().body().data = piece.data();
    parser.get().body().size = piece.size();
    const auto error =
        std::get<0>(co_await beast::http::async_read(stream, buffer, parser, with_error));
    if (error && error != beast::http::error::need_buffer) co_return error;
    const std::string_view read{piece.data(), piece.size() - parser.get().body().size};
    if (!request.file) {
      request.body += read;
    } else if (!(file << read << std::flush)) {
      co_return make_error_code(boost::system::errc::no_space_on_device);
    } else {
      stream.expires_after(idle_limit);
    }
  }
  co_return beast::error_code{};
}

// Closing with unread input resets the connection, and the client might never see the refusal.
awaitable<void> refuse_and_close(beast::tcp_stream& stream, api::Response refusal) {
  co_await write(stream, std::move(refusal), false);
  stream.socket().shutdown(tcp::socket::shutdown_send);
  stream.expires_after(1s);
  for (std::array<char, 4096> ignored{};;) {
    co_await stream.async_read_some(asio::buffer(ignored), use_awaitable);
  }
}

std::optional<api::Response> refusal_for(const beast::error_code& error, std::uint64_t body_limit) {
  using Error = beast::http::error;
  if (error == boost::system::errc::no_space_on_device) {
    return api::problem(503, "The file cannot be held in the data folder. Is its disk full?");
  }
  if (error == Error::body_limit) {
    return api::problem(413, fmt::format("The body is over {} bytes.", body_limit));
  }
  if (error == Error::header_limit) {
    return api::problem(431, fmt::format("The headers are over {} bytes.", most_header_bytes));
  }
  if (error.category() != make_error_code(Error::bad_method).category()) return std::nullopt;
  return api::problem(400, fmt::format("This is not an HTTP request: {}.", error.message()));
}

std::optional<std::string_view> origin_of(const HttpRequest& request) {
  if (request.count(field::origin) == 0) return std::nullopt;
  return request[field::origin];
}

api::Request plain_request(const HttpRequest& request) {
  const bool is_head = request.method() == beast::http::verb::head;
  return {.method = is_head ? "GET" : std::string{request.method_string()},
          .target = std::string{request.target()},
          .token = token_in_authorization(request[field::authorization])};
}

input::SocketEnds other_end_of(const tcp::socket& socket) {
  const auto numbers = [](const tcp::endpoint& end) {
    return input::SocketAddress{end.address().to_v4().to_uint(), end.port()};
  };
  return {numbers(socket.remote_endpoint()), numbers(socket.local_endpoint())};
}

// A browser tries ::1 first for "localhost", so another account could pose as Detent there. This
// keeps the port taken without listening on it, and the browser goes on to 127.0.0.1.
tcp::socket reserve_for_ipv6(asio::io_context& context, std::uint16_t port) {
  tcp::socket socket{context};
  boost::system::error_code error;
  socket.open(tcp::v6(), error);
  if (!error) socket.bind({asio::ip::address_v6::loopback(), port}, error);
  // Any other error means that this computer has no IPv6.
  if (error == asio::error::address_in_use) throw boost::system::system_error{error};
  return socket;
}

}  // namespace

// When a client goes away, its coroutine ends with an exception. Nothing needs to handle it.
class Server::Listener : public std::enable_shared_from_this<Listener> {
 public:
  Listener(asio::io_context& context, std::uint16_t port, bool reuses_address)
      : acceptor_{context, {asio::ip::address_v4::loopback(), port}, reuses_address},
        reserved_{reserve_for_ipv6(context, acceptor_.local_endpoint().port())} {
    // Wine names a socket's process, which the commands ask for, only once an option has been set.
    acceptor_.set_option(tcp::no_delay{true});
  }

  [[nodiscard]] std::uint16_t port() const { return acceptor_.local_endpoint().port(); }

  void start(api::Api& api) {
    api_ = &api;
    asio::co_spawn(acceptor_.get_executor(), accept_all(shared_from_this()), asio::detached);
  }

  bool has_pages() {
    std::erase_if(pages_, [](const auto& page) { return page.expired(); });
    return !pages_.empty();
  }

  void broadcast(const std::string& message) {
    for (const auto& page : pages_) page.lock()->send(message);
  }

  AccountCheck is_own;
  std::function<void()> before_request;

 private:
  static awaitable<void> accept_all(std::shared_ptr<Listener> self) {
    while (true) {
      auto [error, socket] = co_await self->acceptor_.async_accept(with_error);
      if (!error) {
        asio::co_spawn(self->acceptor_.get_executor(),
                       converse(self, beast::tcp_stream{std::move(socket)}), asio::detached);
        continue;
      }
      // Out of file descriptors, most likely; trying again at once would spin.
      asio::steady_timer pause{self->acceptor_.get_executor(), 100ms};
      co_await pause.async_wait(use_awaitable);
    }
  }

  static awaitable<void> converse(std::shared_ptr<Listener> self, beast::tcp_stream stream) {
    stream.socket().set_option(tcp::no_delay{true});
    // Each connection holds one reference, beside the server's and the accepting coroutine's.
    if (!self->make_room_for(self.use_count() - 2)) {
      co_await refuse_and_close(stream, api::problem(503, "There are too many connections."));
    }
    beast::flat_buffer buffer;
    bool is_owner = false;
    for (bool keep_alive = true; keep_alive;) {
      IdleConnections::Entry idle{self->idle_, stream};
      Parser parser;
      parser.body_limit(std::numeric_limits<std::uint64_t>::max());
      stream.expires_after(idle_limit);
      auto error = co_await read_header(stream, buffer, parser);
      api::Request plain = plain_request(parser.get());
      if (!error && !is_owner && !self->api_->only_reads_metrics(plain)) {
        is_owner = self->is_own(other_end_of(stream.socket()));
        if (!is_owner) co_return co_await refuse_and_close(stream, refuse_other_account());
      }
      if (is_owner && self->api_->accepts(plain.token)) idle.leave();
      const std::uint64_t limit = self->api_->body_limit(plain.target, plain.token);
      if (!error) error = self->prepare_for_body(parser, plain, limit);
      if (!error) error = co_await read_body(stream, buffer, parser, plain);
      if (error) {
        if (auto refusal = refusal_for(error, limit)) co_await refuse_and_close(stream, *refusal);
        co_return;
      }

      const HttpRequest request = parser.release();
      auto response = refuse_stranger(request[field::host], origin_of(request));
      self->before_request();
      if (!response && self->opens_live_feed(request)) {
        idle.leave();
        co_return co_await self->feed_page(std::move(stream), request);
      }
      if (!response) response = co_await self->answer(plain);
      keep_alive = request.keep_alive();
      co_await write(stream, std::move(*response), keep_alive,
                     request.method() == beast::http::verb::head);
    }
  }

  bool make_room_for(std::int64_t connections) {
    return connections <= most_connections || idle_.close_oldest();
  }

  beast::error_code prepare_for_body(Parser& parser, api::Request& plain,
                                     std::uint64_t limit) const {
    parser.body_limit(limit);
    if (parser.content_length().value_or(0) > limit) return beast::http::error::body_limit;
    if (api::refusal_from([&] { plain.file = api_->file_for(plain.target, plain.token); }))
      return make_error_code(boost::system::errc::no_space_on_device);
    return {};
  }

  [[nodiscard]] bool opens_live_feed(const HttpRequest& request) const {
    return websocket::is_upgrade(request) &&
           request.target() == std::string{api::api_root} + "/live" &&
           (api_->accepts(token_in_protocols(request[field::sec_websocket_protocol])) ||
            api_->accepts(token_in_authorization(request[field::authorization])));
  }

  awaitable<void> feed_page(beast::tcp_stream stream, const HttpRequest& request) {
    const auto page = std::make_shared<LivePage>(std::move(stream));
    // The page can act on the handshake before this resumes, so its news is gathered from now on.
    pages_.push_back(page);
    co_await page->accept(request);
    co_await page->wait_until_closed();
  }

  awaitable<api::Response> answer(const api::Request& plain) {
    if (!plain.target.starts_with("/api/") && !plain.target.starts_with(api::metrics_path)) {
      co_return serve_page(plain);
    }

    struct Awaited {
      asio::steady_timer until_answered;
      std::optional<api::Response> response;
    };
    const auto awaited = std::make_shared<Awaited>(
        Awaited{{acceptor_.get_executor(), asio::steady_timer::time_point::max()}});
    api_->handle(plain, [awaited](api::Response response) {
      awaited->response = std::move(response);
      awaited->until_answered.cancel();
    });
    while (!awaited->response) co_await awaited->until_answered.async_wait(with_error);
    co_return std::move(*awaited->response);
  }

  tcp::acceptor acceptor_;
  tcp::socket reserved_;
  api::Api* api_ = nullptr;
  IdleConnections idle_;
  std::vector<std::weak_ptr<LivePage>> pages_;
};

Server::Server(AsioLoop& loop, std::uint16_t port, bool reuses_address) {
  // A port that the system finds free for IPv4 may be taken for IPv6.
  for (int tries_left = port == 0 ? 10 : 1; !listener_;) {
    try {
      listener_ = std::make_shared<Listener>(loop.context(), port, reuses_address);
    } catch (const boost::system::system_error& error) {
      if (--tries_left > 0) continue;
      throw PortUnavailable{
          fmt::format("cannot listen on port {}: {}", port, error.code().message())};
    }
  }
}

std::uint16_t Server::port() const { return listener_->port(); }

bool Server::has_pages() const { return listener_->has_pages(); }

void Server::serve(api::Api& api, service::LiveFeed& feed, AccountCheck is_own,
                   std::function<void()> before_request) {
  listener_->is_own = std::move(is_own);
  listener_->before_request = std::move(before_request);
  listener_->start(api);
  api::send_live_messages(feed, std::bind_front(&Listener::has_pages, listener_.get()),
                          std::bind_front(&Listener::broadcast, listener_.get()));
}

}  // namespace detent::http

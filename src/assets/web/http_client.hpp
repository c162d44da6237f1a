#pragma once

#include <chrono>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>

namespace kitloft::detail {

struct HttpResponse {
    int status = 0;                     ///< 0 if no whole answer came.
    std::optional<std::string> body{};  ///< Nothing if it is over the limit.
};

/// A GET in progress, which its destructor cancels.
class HttpRequest {
public:
    HttpRequest() = default;
    virtual ~HttpRequest() = default;
    HttpRequest(const HttpRequest&) = delete;
    HttpRequest& operator=(const HttpRequest&) = delete;

    [[nodiscard]] virtual std::optional<HttpResponse> poll() = 0;
};

/// Gets URLs that are relative to the game's page.
class HttpClient {
public:
    HttpClient() = default;
    virtual ~HttpClient() = default;
    HttpClient(const HttpClient&) = delete;
    HttpClient& operator=(const HttpClient&) = delete;

    /// Returns at once, and sends the request after `delay`.
    [[nodiscard]] virtual std::unique_ptr<HttpRequest> begin(const std::string& url, std::uint64_t limit_bytes,
                                                             std::chrono::milliseconds delay) = 0;
    /// Blocks until the answer has come.
    [[nodiscard]] virtual HttpResponse get(const std::string& url, std::uint64_t limit_bytes) = 0;
};

#ifdef __EMSCRIPTEN__
[[nodiscard]] std::unique_ptr<HttpClient> browser_http_client();
#endif

}  // namespace kitloft::detail

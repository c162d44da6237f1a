#include "assets/web/http_client.hpp"

#ifdef __EMSCRIPTEN__

#include <emscripten.h>

// Only XMLHttpRequest can block. On a page's own thread it then gives text alone, so each byte is read as a character.
// clang-format off
EM_JS_DEPS(kitloft_http, "$UTF8ToString")

EM_JS(int, kitloft_http_begin, (const char* url, int blocks, int delay_milliseconds), {
    const all = (Module['kitloftRequests'] ||= {last: 0, open: new Map()});
    const request = {xhr: new XMLHttpRequest(), status: -1, body: new Uint8Array(), timer: 0};
    const xhr = request.xhr;
    all.open.set(++all.last, request);
    try {
        xhr.open('GET', UTF8ToString(url), !blocks);
        if (blocks) {
            xhr.overrideMimeType('text/plain; charset=x-user-defined');
            xhr.send();
            const text = xhr.responseText;
            request.body = new Uint8Array(text.length);
            for (let at = 0; at < text.length; ++at) request.body[at] = text.charCodeAt(at);
            request.status = xhr.status;
            return all.last;
        }
    } catch (problem) {
        request.status = 0;
        return all.last;
    }
    const giveUpUnlessItGoesOn = () => {
        clearTimeout(request.timer);
        request.timer = setTimeout(() => xhr.abort(), 60000);
    };
    const send = () => {
        xhr.send();
        giveUpUnlessItGoesOn();
    };
    xhr.responseType = 'arraybuffer';
    xhr.onprogress = giveUpUnlessItGoesOn;
    xhr.onloadend = () => {
        clearTimeout(request.timer);
        if (xhr.response) request.body = new Uint8Array(xhr.response);
        request.status = xhr.response ? xhr.status : 0;
    };
    if (delay_milliseconds > 0) request.timer = setTimeout(send, delay_milliseconds);
    else send();
    return all.last;
})

EM_JS(int, kitloft_http_status, (int id), { return Module['kitloftRequests'].open.get(id).status; })
EM_JS(double, kitloft_http_size, (int id), { return Module['kitloftRequests'].open.get(id).body.length; })
EM_JS(void, kitloft_http_copy, (int id, char* into), {
    HEAPU8.set(Module['kitloftRequests'].open.get(id).body, into >>> 0);
})

EM_JS(void, kitloft_http_end, (int id), {
    const open = Module['kitloftRequests'].open;
    open.get(id).xhr.abort();
    clearTimeout(open.get(id).timer);
    open.delete(id);
})
// clang-format on

namespace kitloft::detail {
namespace {

class BrowserRequest final : public HttpRequest {
public:
    BrowserRequest(const std::string& url, std::uint64_t limit_bytes, bool blocks, std::chrono::milliseconds delay)
        : id_(kitloft_http_begin(url.c_str(), blocks ? 1 : 0, static_cast<int>(delay.count()))),
          limit_bytes_(limit_bytes) {}
    ~BrowserRequest() override { kitloft_http_end(id_); }

    std::optional<HttpResponse> poll() override {
        HttpResponse response{kitloft_http_status(id_)};
        if (response.status < 0) return std::nullopt;
        if (const auto size_bytes = static_cast<std::uint64_t>(kitloft_http_size(id_)); size_bytes <= limit_bytes_) {
            kitloft_http_copy(id_, response.body.emplace(static_cast<std::size_t>(size_bytes), '\0').data());
        }
        return response;
    }

private:
    int id_;
    std::uint64_t limit_bytes_;
};

class BrowserClient final : public HttpClient {
public:
    std::unique_ptr<HttpRequest> begin(const std::string& url, std::uint64_t limit_bytes,
                                       std::chrono::milliseconds delay) override {
        return std::make_unique<BrowserRequest>(url, limit_bytes, false, delay);
    }

    HttpResponse get(const std::string& url, std::uint64_t limit_bytes) override {
        return BrowserRequest{url, limit_bytes, true, {}}.poll().value_or(HttpResponse{});
    }
};

}  // namespace

std::unique_ptr<HttpClient> browser_http_client() {
    return std::make_unique<BrowserClient>();
}

}  // namespace kitloft::detail

#endif

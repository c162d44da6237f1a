// Streams from a device whose reads finish later: reorders and cancels loads, and then switches a mod off.

#include <iostream>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include <kitloft/assets.hpp>

using kitloft::PendingRead;
using kitloft::Result;
using kitloft::SharedBytes;

namespace {

/// Stands for a platform's request, here one that takes three frames.
class SlowRead final : public PendingRead {
public:
    explicit SlowRead(Result<SharedBytes> bytes) : bytes_(std::move(bytes)) {}
    std::optional<Result<SharedBytes>> poll() override {
        if (--frames_left_ > 0) return std::nullopt;
        return bytes_;
    }

private:
    Result<SharedBytes> bytes_;
    int frames_left_ = 3;
};

class SlowDevice final : public kitloft::Source {
public:
    [[nodiscard]] std::string name() const override { return "a slow device"; }
    Result<std::vector<kitloft::SourceEntry>> list(std::string_view folder) override { return files.list(folder); }

    std::optional<kitloft::SourceInfo> info(std::string_view path) override {
        std::optional<kitloft::SourceInfo> info = files.info(path);
        if (info) info->deferred = true;
        return info;
    }
    std::unique_ptr<PendingRead> begin_read(std::string_view path, std::uint64_t limit_bytes) override {
        return std::make_unique<SlowRead>(files.read(path, limit_bytes));
    }
    Result<SharedBytes> read(std::string_view /*path*/, std::uint64_t /*limit_bytes*/) override {
        return kitloft::Error{"this device cannot block. Use load and update", kitloft::ErrorCode::unsupported};
    }

    kitloft::MemorySource files;
};

}  // namespace

int main() {
    const auto device = std::make_shared<SlowDevice>();
    for (const char* name : {"north", "south", "east"}) device->files.write(name, std::string{"the "} + name);
    kitloft::Assets assets({.workers = 0, .reads_in_flight = 1});
    assets.mount(device);
    assets.add_loader<std::string>([](kitloft::LoadContext& in) { return std::string{in.text()}; });
    const kitloft::AssetHook subscription = assets.subscribe([](const kitloft::AssetEvent& event) {
        if (event.kind == kitloft::AssetEventKind::loaded) std::cout << "loaded " << event.path << '\n';
    });
    const auto update_until_idle = [&] {
        while (assets.stats().loading != 0) assets.update();
    };

    kitloft::AssetGroup nearby = assets.load_all<std::string>({"north", "south", "east"}, {.cancel_if_dropped = true});
    const auto north = nearby.handles()[0].as<std::string>();
    assets.set_priority(north, -1);      // the player has turned away from it
    nearby.remove(nearby.handles()[1]);  // out of range, and so never read
    update_until_idle();

    const auto mod = std::make_shared<kitloft::MemorySource>();
    mod->write("north", "the frozen north");
    assets.mount(mod);
    assets.reload_changed();
    update_until_idle();
    std::cout << *north << '\n';

    assets.unmount(mod);
    assets.reload_changed();  // with `hot_reload` there is no need
    update_until_idle();
    std::cout << *north << '\n';
}

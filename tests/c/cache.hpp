#pragma once

#include <atomic>
#include <ostream>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <kitloft/kitloft.h>

#include "support/temp_folder.hpp"

/// A cache on an empty folder, with a budget of 0.
class CCache {
public:
    explicit CCache(int workers = 0) {
        KitloftOptions options = KITLOFT_DEFAULT_OPTIONS;
        options.budget_bytes = 0;
        options.workers = workers;
        options.log = [](const char* message, bool is_error, void* user) {
            if (is_error) static_cast<CCache*>(user)->errors.emplace_back(message);
        };
        options.user = this;
        assets_ = kitloft_create(&options);
        EXPECT_EQ(kitloft_mount(assets_, folder.text_path().c_str()), KITLOFT_OK);
        const KitloftLoader text = text_loader("Text");
        EXPECT_EQ(kitloft_add_loader(assets_, &text), KITLOFT_OK);
    }
    ~CCache() { destroy(); }
    CCache(const CCache&) = delete;
    CCache& operator=(const CCache&) = delete;

    operator KitloftAssets*() const noexcept { return assets_; }
    void destroy() { EXPECT_EQ(kitloft_destroy(std::exchange(assets_, nullptr)), KITLOFT_OK); }

    static CCache& of(void* user) { return *static_cast<CCache*>(user); }

    /// Makes a `std::string` of the file, unless that begins with '!'.
    KitloftLoader text_loader(const char* type) {
        KitloftLoader loader{};
        loader.struct_size = sizeof loader;
        loader.type = type;
        loader.load = [](KitloftFile* file, void* user) -> void* {
            const char* text = kitloft_file_text(file);
            if (text[0] == '!') return kitloft_file_fail(file, 3, text + 1);
            ++of(user).made;
            return new std::string{text};
        };
        loader.free_asset = [](void* asset, void* user) {
            ++of(user).freed;
            delete static_cast<std::string*>(asset);
        };
        loader.swap = [](void* asset, void* fresh, void*) {
            static_cast<std::string*>(asset)->swap(*static_cast<std::string*>(fresh));
        };
        loader.user = this;
        return loader;
    }

    void add(const KitloftLoader& loader) { ASSERT_EQ(kitloft_add_loader(assets_, &loader), KITLOFT_OK); }

    KitloftHandle load(const char* name, std::string_view contents, const char* type = "Text") {
        folder.write(name, contents);
        return kitloft_load_now(assets_, type, name);
    }

    void save(const char* name, std::string_view contents) {
        folder.write(name, contents);
        kitloft_reload_changed(assets_);
        kitloft_wait(assets_);
    }

    [[nodiscard]] std::string text(KitloftHandle handle) const {
        const void* asset = kitloft_get(assets_, handle);
        return asset != nullptr ? *static_cast<const std::string*>(asset) : "(none)";
    }

    [[nodiscard]] KitloftStats stats() const {
        KitloftStats now{};
        now.struct_size = sizeof now;
        EXPECT_EQ(kitloft_stats(assets_, &now), KITLOFT_OK);
        return now;
    }

    support::TempFolder folder;
    std::vector<std::string> errors;
    std::atomic<int> made = 0;
    std::atomic<int> freed = 0;

private:
    KitloftAssets* assets_ = nullptr;
};

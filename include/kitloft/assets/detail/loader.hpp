#pragma once

#include <cstddef>
#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

#include <kitloft/assets/load_context.hpp>

namespace kitloft::detail {

/// Owns an object of a type that the library does not know.
using Erased = std::shared_ptr<void>;

/// Reads the part with this label, on a worker. Like a first step, it may read files and ask for dependencies.
using PartStep = std::function<Result<Erased>(LoadContext&, std::string_view label)>;

/// A type-erased loader.
struct ErasedLoader {
    TypeId type{};
    /// On a worker. Returns what `finish` takes.
    std::function<Result<Erased>(LoadContext&)> decode{};
    /// On the owning thread. Fills `value` if that is null, and otherwise changes the object in place.
    std::function<Result<void>(LoadContext&, Erased& decoded, Erased& value)> finish{};
    /// Only a loader of parts has these. It has no `decode`, and its `finish` is given a `ChosenPart`.
    TypeId whole{};
    std::function<std::vector<std::string>(const AnyHandle& whole)> labels{};
    /// Optional, for a loader of parts. It is called on any thread once the whole is ready, with the cache locked, and
    /// must only copy out what the step needs of the whole, which may reload while the step runs.
    std::function<PartStep(const AnyHandle& whole)> make_part_step{};
};

struct ChosenPart {
    AnyHandle whole;
    std::size_t index = 0;
    Erased decoded{};  ///< From the `PartStep`, if there is one.
};

template <class T>
struct WithoutResult {
    using Type = T;
};
template <class T>
struct WithoutResult<Result<T>> {
    using Type = T;
};

/// What a first step makes, whether or not it wraps that in a `Result`.
template <class Decode>
using Decoded = typename WithoutResult<std::invoke_result_t<const Decode&, LoadContext&>>::Type;

template <class T>
void replace_in_place(void* old_value, void* new_value) {
    T* target = static_cast<T*>(old_value);
    if constexpr (std::is_move_assignable_v<T>) {
        *target = std::move(*static_cast<T*>(new_value));
    } else {
        std::destroy_at(target);
        std::construct_at(target, std::move(*static_cast<T*>(new_value)));
    }
}

template <class T>
Result<void> store_value(Result<T> made, Erased& value) {
    if (!made) return made.error();
    if (value) {
        replace_in_place<T>(value.get(), std::addressof(*made));
    } else {
        value = std::make_shared<T>(std::move(*made));
    }
    return {};
}

template <class T, class Made, class Decode>
ErasedLoader loader_with_first_step(Decode decode) {
    static_assert(std::is_invocable_v<const Decode&, LoadContext&>,
                  "A loader takes a kitloft::LoadContext&. It may run on several threads, so it cannot be mutable.");
    static_assert(std::is_move_constructible_v<Made>,
                  "A loader's first step must return something movable. For other types use add_in_place_loader.");
    return {.type = type_id<T>(), .decode = [step = std::move(decode)](LoadContext& in) -> Result<Erased> {
                Erased decoded;
                if (Result<void> stored = store_value<Made>(step(in), decoded); !stored) return stored.error();
                return decoded;
            }};
}

template <class T, class Decode>
ErasedLoader one_step_loader(Decode decode) {
    ErasedLoader loader = loader_with_first_step<T, T>(std::move(decode));
    loader.finish = [](LoadContext&, Erased& decoded, Erased& value) -> Result<void> {
        if (value) {
            replace_in_place<T>(value.get(), decoded.get());
        } else {
            value = std::move(decoded);
        }
        return {};
    };
    return loader;
}

template <class T, class Decode, class Finish>
ErasedLoader two_step_loader(Decode decode, Finish finish) {
    using Made = Decoded<Decode>;
    ErasedLoader loader = loader_with_first_step<T, Made>(std::move(decode));
    loader.finish = [step = std::move(finish)](LoadContext& in, Erased& decoded, Erased& value) {
        return store_value<T>(step(in, *static_cast<Made*>(decoded.get())), value);
    };
    return loader;
}

template <class T, class Decode, class Build, class Reload>
ErasedLoader in_place_loader(Decode decode, Build build, Reload reload) {
    using Made = Decoded<Decode>;
    ErasedLoader loader = loader_with_first_step<T, Made>(std::move(decode));
    loader.finish = [first = std::move(build), again = std::move(reload)](LoadContext& in, Erased& decoded,
                                                                          Erased& value) -> Result<void> {
        Made& made = *static_cast<Made*>(decoded.get());
        if (value) return again(in, made, *static_cast<T*>(value.get()));
        using Built = typename WithoutResult<decltype(first(in, made))>::Type;
        static_assert(std::is_convertible_v<Built, std::shared_ptr<T>>,
                      "An in-place loader's build step returns a std::unique_ptr or std::shared_ptr to the asset.");
        Result<Built> built = first(in, made);
        if (!built) return built.error();
        value = std::shared_ptr<T>{std::move(*built)};
        return {};
    };
    return loader;
}

template <class Part, class Whole, class Labels, class Make>
ErasedLoader part_loader(Labels labels, Make make) {
    ErasedLoader loader{.type = type_id<Part>(), .whole = type_id<Whole>()};
    loader.labels = [step = std::move(labels)](const AnyHandle& whole) { return step(*whole.as<Whole>()); };
    loader.finish = [step = std::move(make)](LoadContext& in, Erased& decoded, Erased& value) {
        const ChosenPart& chosen = *static_cast<ChosenPart*>(decoded.get());
        return store_value<Part>(step(in, chosen.whole.as<Whole>(), chosen.index), value);
    };
    return loader;
}

}  // namespace kitloft::detail

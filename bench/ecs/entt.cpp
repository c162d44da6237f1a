#include "passes.hpp"

#if KITLOFT_HAS_ENTT
#include <entt/entity/registry.hpp>

namespace bench {
namespace {

enum class WideId : std::uint64_t {};

template <class Entity>
class Entt {
public:
    using Id = Entity;

    template <class... Ts>
    Id spawn(Ts... values) {
        const Id id = registry_.create();
        (registry_.template emplace<Ts>(id, values), ...);
        return id;
    }

    template <class... Ts>
    void spawn_many(std::span<Id> out, Ts... values) {
        registry_.create(out.begin(), out.end());
        (registry_.template insert<Ts>(out.begin(), out.end(), values), ...);
    }

    void despawn(Id id) { registry_.destroy(id); }
    void adopt(Id child, Id parent) { registry_.template emplace<Parent>(child, parent); }

    template <class T>
    const T& get(Id id) {
        return registry_.template get<T>(id);
    }

    /// Holds the storage, which saves the registry's lookup.
    template <class T>
    struct Editor {
        entt::storage_for_t<T, Id>& storage;
        void add(Id id, T value) { storage.emplace(id, value); }
        void remove(Id id) { storage.erase(id); }
    };
    template <class T>
    Editor<T> editor() {
        return {registry_.template storage<T>()};
    }

    template <class... Ts>
    void each(auto fn) {
        registry_.template view<Ts...>().each(fn);
    }
    /// A view goes backwards, so it may destroy the entity that it is on, and does not meet new ones.
    template <class... Ts>
    void each_changing(auto fn) {
        each<Ts...>(fn);
    }
    template <class... Ts>
    void each_owning(auto fn) {
        registry_.template group<Ts...>().each(fn);
    }
    /// A type can be owned by one group only.
    template <class Owned, class... Others>
    void each_led_by(auto fn) {
        registry_.template group<Owned>(entt::get<Others...>).each(fn);
    }

private:
    struct Parent {
        Id id;
    };

    entt::basic_registry<Id> registry_;
};

}  // namespace
}  // namespace bench
#endif

bench::Passes bench::entt_passes([[maybe_unused]] std::size_t entities) {
#if KITLOFT_HAS_ENTT
    // Its default id has 20 bits of index, and so no room for much over a million entities.
    return entities <= 1'000'000 ? Rows<Entt<entt::entity>>::passes() : Rows<Entt<WideId>>::passes();
#else
    return {};
#endif
}

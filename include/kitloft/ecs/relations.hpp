#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <type_traits>

#include <kitloft/core/type_id.hpp>
#include <kitloft/ecs/detail/links.hpp>
#include <kitloft/ecs/entity.hpp>

namespace kitloft {

template <class R>
class Relations;

/// The targets or the sources of one entity in one relation: a forward range of `Entity`, in order of relating.
///
/// A view that owns no memory, and must not outlive its world. It is not a loop, so it defers nothing, and any change
/// is safe while you iterate: you get the relations that existed at `begin()` and still exist at their turn.
class RelatedEntities {
public:
    class Iterator {
    public:
        using value_type = Entity;
        using reference = Entity;
        using pointer = void;
        using difference_type = std::ptrdiff_t;
        using iterator_category = std::forward_iterator_tag;

        /// The end.
        Iterator() noexcept = default;

        [[nodiscard]] Entity operator*() const noexcept { return other_; }
        Iterator& operator++() noexcept {
            const bool renumbered = renumberings_ != relation_->renumberings;
            move_to(renumbered ? detail::link_after(*relation_, end_, slot_, serial_)
                               : relation_->links.data[link_].next[end_]);
            return *this;
        }
        Iterator operator++(int) noexcept {
            const Iterator before = *this;
            ++*this;
            return before;
        }
        friend bool operator==(const Iterator& a, const Iterator& b) noexcept { return a.other_ == b.other_; }

    private:
        friend class RelatedEntities;

        Iterator(const detail::Store& store, const detail::Relation& relation, detail::LinkEnd end, std::uint32_t slot,
                 std::uint32_t first) noexcept
            : store_(&store), relation_(&relation), end_serial_(relation.next_serial), slot_(slot), end_(end) {
            move_to(first);
        }

        void move_to(std::uint32_t link) noexcept {
            const detail::Link* const links = relation_->links.data;
            while (link != 0 && links[link].removed()) link = links[link].next[end_];
            link_ = link;
            serial_ = links[link].serial;
            renumberings_ = relation_->renumberings;
            const bool ended = link == 0 || serial_ >= end_serial_;
            other_ = ended ? Entity{} : detail::entity_at(*store_, links[link].slots[1 - end_]);
        }

        const detail::Store* store_ = nullptr;
        const detail::Relation* relation_ = nullptr;
        std::uint64_t serial_ = 0;
        std::uint64_t end_serial_ = 0;
        std::uint64_t renumberings_ = 0;
        Entity other_;
        std::uint32_t slot_ = 0;
        std::uint32_t link_ = 0;
        detail::LinkEnd end_ = detail::source_end;
    };
    using value_type = Entity;
    using iterator = Iterator;
    using const_iterator = Iterator;

    [[nodiscard]] Iterator begin() const noexcept {
        const std::uint32_t first = list().first;
        return first == 0 ? Iterator{} : Iterator{*store_, *relation(), end_, entity_.index(), first};
    }
    // NOLINTNEXTLINE(readability-convert-member-functions-to-static): a range's `end` is called on the range.
    [[nodiscard]] Iterator end() const noexcept { return {}; }

    /// These three take constant time. `first` returns `Entity{}` if there is none.
    [[nodiscard]] std::size_t size() const noexcept { return list().size; }
    [[nodiscard]] bool empty() const noexcept { return size() == 0; }
    [[nodiscard]] Entity first() const noexcept { return *begin(); }

private:
    friend class World;
    template <class>
    friend class Relations;

    RelatedEntities(const detail::Store& store, const detail::Relation* relation, TypeId type, detail::LinkEnd end,
                    Entity entity) noexcept
        : store_(&store), relation_(relation), type_(type), entity_(entity), end_(end) {}

    [[nodiscard]] const detail::Relation* relation() const noexcept {
        return relation_ ? relation_ : detail::look_up_relation(*store_, type_);
    }
    [[nodiscard]] detail::LinkList list() const noexcept { return detail::list_of(*store_, relation(), end_, entity_); }

    const detail::Store* store_;
    const detail::Relation* relation_;  ///< Null if the world had not used the type yet.
    TypeId type_;
    Entity entity_;
    detail::LinkEnd end_;
};

namespace detail {
template <class P>
struct SystemParameter;
}

/// A system's parameter for one relation: `Relations<R>` to write its values, `Relations<const R>` to read them.
/// Each call does what that of `World` does. To relate or unrelate, use `Commands`. Valid until the system returns.
template <class R>
class Relations {
public:
    [[nodiscard]] R* find(Entity from, Entity to) const noexcept { return detail::find_relation<R>(*store_, from, to); }
    [[nodiscard]] RelatedEntities targets(Entity from) const noexcept { return related(detail::source_end, from); }
    [[nodiscard]] RelatedEntities sources(Entity to) const noexcept { return related(detail::target_end, to); }
    [[nodiscard]] Entity target(Entity from) const noexcept { return targets(from).first(); }

    /// Calls `fn(from, to, value)` or `fn(from, to)`, as `World::each_relation` does.
    template <class Fn>
    void each(Fn&& fn) const {
        detail::each_relation<R>(*store_, fn);
    }

private:
    template <class>
    friend struct detail::SystemParameter;
    explicit Relations(detail::Store& store) noexcept : store_(&store) {}

    [[nodiscard]] RelatedEntities related(detail::LinkEnd end, Entity entity) const noexcept {
        using Plain = std::remove_const_t<R>;
        return {*store_, detail::component_of<Plain>(*store_).relation, type_id<Plain>(), end, entity};
    }

    detail::Store* store_;
};

}  // namespace kitloft

/// \cond
// Its iterators may outlive it. `<span>` declares this trait.
template <>
inline constexpr bool std::ranges::enable_borrowed_range<kitloft::RelatedEntities> = true;
/// \endcond

#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include <kitloft/ecs/entity.hpp>

namespace kitloft::detail {

/// Increments a counter for the length of a scope.
class NestingGuard {
public:
    explicit NestingGuard(int& depth) noexcept : depth_(depth) { ++depth_; }
    ~NestingGuard() { --depth_; }
    NestingGuard(const NestingGuard&) = delete;
    NestingGuard& operator=(const NestingGuard&) = delete;

private:
    int& depth_;
};

class DispatchList;

/// One object's membership of one list. It must not move while listed: the list updates `position`.
struct ListEntry {
    DispatchList* list = nullptr;
    void* object = nullptr;
    const int* layer = nullptr;
    Entity entity{};
    std::size_t position = 0;
};

/// Objects to call in order. They may be added and removed meanwhile; a removed one leaves a null until `compact`.
class DispatchList {
public:
    explicit DispatchList(bool by_layer) noexcept : by_layer_(by_layer) {}
    DispatchList(const DispatchList&) = delete;
    DispatchList& operator=(const DispatchList&) = delete;

    /// `serial` must be no less than any before it.
    void add(ListEntry& entry, std::uint64_t serial);
    void remove(const ListEntry& entry) noexcept;
    void note_layer_change() noexcept { out_of_order_ = by_layer_; }

    /// Closes the gaps once they are many. It does nothing during a walk.
    void compact() noexcept;

    [[nodiscard]] std::size_t size() const noexcept { return members_.size() - gaps_; }
    /// The entity of the object in that place, which must not be a gap.
    [[nodiscard]] Entity entity_at(std::size_t position) const noexcept { return members_[position].entry->entity; }

    /// Calls `fn(objects, count)` with those added before `serial_end`. `objects` is a reference that
    /// follows the list as it grows.
    template <class Fn>
    void walk(std::uint64_t serial_end, const Fn& fn) {
        if (out_of_order_ && walks_ == 0) sort();
        compact();
        std::size_t count = members_.size();
        while (count > 0 && members_[count - 1].serial >= serial_end) --count;
        const NestingGuard walking{walks_};
        fn(first_object_, count);
    }

private:
    struct Member {
        ListEntry* entry;  ///< Null in a gap.
        std::uint64_t serial;
        int layer;  ///< As it was when it was last put in order.
    };

    void close_gaps() noexcept;
    void sort();
    void renumber() noexcept;

    std::vector<void*> objects_;  ///< Apart from the members, so that a walk reads as little as it can.
    void* const* first_object_ = nullptr;
    std::vector<Member> members_;
    std::vector<Member> merged_;  ///< Room for `sort`, kept so that drawing does not allocate.
    std::size_t gaps_ = 0;
    int walks_ = 0;
    bool by_layer_;
    bool out_of_order_ = false;
};

}  // namespace kitloft::detail

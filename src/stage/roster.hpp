#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

namespace kitloft::detail {

/// Counts itself into a depth for as long as it lives.
class Nested {
public:
    explicit Nested(int& depth) noexcept : depth_(depth) { ++depth_; }
    ~Nested() { --depth_; }
    Nested(const Nested&) = delete;
    Nested& operator=(const Nested&) = delete;

private:
    int& depth_;
};

class Roster;

/// One object's place in one roster. It must not move while it is there: the roster keeps `position` right.
struct Seat {
    Roster* roster = nullptr;
    void* object = nullptr;
    const int* layer = nullptr;
    std::size_t position = 0;
};

/// Objects to go through in order, which may come and go meanwhile. One that goes leaves a null until `tidy`.
class Roster {
public:
    explicit Roster(bool by_layer) noexcept : by_layer_(by_layer) {}
    Roster(const Roster&) = delete;
    Roster& operator=(const Roster&) = delete;

    /// `serial` must be no less than any before it.
    void add(Seat& seat, std::uint64_t serial);
    void remove(const Seat& seat) noexcept;
    void note_new_layer() noexcept { out_of_order_ = by_layer_; }

    /// Closes the gaps once they are many. It does nothing during a walk.
    void tidy() noexcept;

    [[nodiscard]] std::size_t size() const noexcept { return members_.size() - gaps_; }

    /// Calls `fn(objects, count)` with the places of those added before `serial_end`. `objects` is a reference that
    /// follows the list as it grows.
    template <class Fn>
    void walk(std::uint64_t serial_end, const Fn& fn) {
        if (out_of_order_ && walks_ == 0) sort();
        tidy();
        std::size_t count = members_.size();
        while (count > 0 && members_[count - 1].serial >= serial_end) --count;
        const Nested walking{walks_};
        fn(first_object_, count);
    }

private:
    struct Member {
        Seat* seat;  ///< Null in a gap.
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

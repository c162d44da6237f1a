#include "stage/roster.hpp"

#include <algorithm>

namespace kitloft::detail {

void Roster::add(Seat& seat, std::uint64_t serial) {
    if (!members_.empty() && *seat.layer < members_.back().layer) note_new_layer();
    seat.position = members_.size();
    members_.push_back({&seat, serial, *seat.layer});
    objects_.push_back(seat.object);
    first_object_ = objects_.data();
}

void Roster::remove(const Seat& seat) noexcept {
    members_[seat.position].seat = nullptr;
    objects_[seat.position] = nullptr;
    ++gaps_;
}

void Roster::tidy() noexcept {
    // Waiting until a share of the places are gaps makes each removal cost constant time on average.
    if (walks_ != 0 || gaps_ <= members_.size() / 16) return;
    close_gaps();
    renumber();
}

void Roster::close_gaps() noexcept {
    std::erase_if(members_, [](const Member& member) { return !member.seat; });
    objects_.resize(members_.size());
    gaps_ = 0;
}

void Roster::sort() {
    close_gaps();
    for (Member& member : members_) member.layer = *member.seat->layer;
    const auto drawn_earlier = [](const Member& a, const Member& b) {
        return a.layer != b.layer ? a.layer < b.layer : a.serial < b.serial;
    };
    // Usually only a few newcomers at the end are out of place.
    const auto rest = std::is_sorted_until(members_.begin(), members_.end(), drawn_earlier);
    std::sort(rest, members_.end(), drawn_earlier);
    merged_.resize(members_.size());
    std::merge(members_.begin(), rest, rest, members_.end(), merged_.begin(), drawn_earlier);
    members_.swap(merged_);
    renumber();
    out_of_order_ = false;
}

void Roster::renumber() noexcept {
    for (std::size_t position = 0; position < members_.size(); ++position) {
        members_[position].seat->position = position;
        objects_[position] = members_[position].seat->object;
    }
}

}  // namespace kitloft::detail

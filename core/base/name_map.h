#pragma once

#include <algorithm>
#include <cstdint>
#include <cstring>
#include <string_view>
#include <unordered_set>
#include <utility>
#include <vector>

namespace rootsig {

/// Quicker than `std::hash` for text as short as a name.
struct NameHash {
    size_t operator()(std::string_view name) const { return static_cast<size_t>(of(name)); }

    /// No two names of the same size, up to 8 bytes, have the same.
    static uint64_t of(std::string_view name) {
        const auto mixed = [](uint64_t hash, uint64_t word) {
            hash = (hash ^ word) * 0x9e3779b97f4a7c15;
            return hash ^ hash >> 32;
        };
        const auto bytesAt = [&](size_t at, auto word) -> uint64_t {
            std::memcpy(&word, name.data() + at, sizeof(word));
            return word;
        };
        const size_t size = name.size();
        uint64_t hash = size;
        for (size_t at = 0; at + 8 < size; at += 8)
            hash = mixed(hash, bytesAt(at, uint64_t{}));
        // The last word may overlap the one before it.
        uint64_t last = 0;
        if (size >= 8)
            last = bytesAt(size - 8, uint64_t{});
        else if (size >= 4)
            last = bytesAt(0, uint32_t{}) << 32 | bytesAt(size - 4, uint32_t{});
        else if (size > 0)
            last = bytesAt(0, uint8_t{}) << 24 | bytesAt(size / 2, uint8_t{}) << 16 | bytesAt(size - 1, uint8_t{}) << 8;
        return mixed(mixed(hash, last), 0);
    }
};

using NameSet = std::unordered_set<std::string_view, NameHash>;

/// A name that is compared often, or looked up in several maps.
struct HashedName {
    uint64_t hash = 0;
    std::string_view text;

    HashedName() = default;
    HashedName(std::string_view name) : hash(NameHash::of(name)), text(name) {}
    bool operator==(const HashedName& other) const {
        return hash == other.hash && text.size() == other.text.size() && (text.size() <= 8 || text == other.text);
    }
};

/// A hash map in two blocks, for tables that are filled and dropped for each shader. Adding a name moves the values.
template <typename Value>
class NameMap {
public:
    const Value* find(const HashedName& name) const {
        const uint32_t number = slots_.empty() ? 0 : slots_[slotOf(name)];
        return number == 0 ? nullptr : &entries_[number - 1].second;
    }

    /// The name's text must outlive the map.
    Value& operator[](const HashedName& name) {
        if (slotsPerEntry * entries_.size() >= slots_.size())
            grow();
        uint32_t& number = slots_[slotOf(name)];
        if (number == 0) {
            entries_.emplace_back(name, Value{});
            number = static_cast<uint32_t>(entries_.size());
        }
        return entries_[number - 1].second;
    }

private:
    /// Most names that are looked up are not there, and an empty slot says so at once.
    static constexpr size_t slotsPerEntry = 4;

    size_t slotOf(const HashedName& name) const {
        const size_t mask = slots_.size() - 1;
        size_t slot = static_cast<size_t>(name.hash) & mask;
        while (slots_[slot] != 0 && entries_[slots_[slot] - 1].first != name)
            slot = (slot + 1) & mask;
        return slot;
    }

    void grow() {
        entries_.reserve(std::max<size_t>(4 * entries_.size(), 8));
        slots_.assign(std::max<size_t>(4 * slots_.size(), 8 * slotsPerEntry), 0);
        for (uint32_t index = 0; index < entries_.size(); ++index)
            slots_[slotOf(entries_[index].first)] = index + 1;
    }

    /// The entries' numbers, from 1.
    std::vector<uint32_t> slots_;
    std::vector<std::pair<HashedName, Value>> entries_;
};

} // namespace rootsig

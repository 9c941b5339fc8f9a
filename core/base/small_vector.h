#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstring>
#include <initializer_list>
#include <memory>
#include <span>
#include <utility>

namespace rootsig {

/// A vector of plain data that needs no heap for its first `Room` items.
template <typename Item, size_t Room>
class SmallVector {
    static_assert(std::is_trivially_copyable_v<Item>);

public:
    // NOLINTBEGIN(cppcoreguidelines-pro-type-member-init): clearing the room would cost more than using it.
    SmallVector() {}
    SmallVector(size_t count, const Item& item) { resize(count, item); }
    SmallVector(std::initializer_list<Item> items) { append(items); }
    explicit SmallVector(std::span<const Item> items) { append(items); }
    SmallVector(const SmallVector& other) { append(other); }
    SmallVector(SmallVector&& other) noexcept { takeFrom(other); }
    // NOLINTEND(cppcoreguidelines-pro-type-member-init)
    SmallVector& operator=(SmallVector other) noexcept {
        release();
        takeFrom(other);
        return *this;
    }
    ~SmallVector() { release(); }

    size_t size() const { return size_; }
    bool empty() const { return size_ == 0; }
    Item* begin() { return items_; }
    Item* end() { return items_ + size_; }
    const Item* begin() const { return items_; }
    const Item* end() const { return items_ + size_; }
    Item& operator[](size_t index) { return std::span(*this)[index]; }
    const Item& operator[](size_t index) const { return std::span(*this)[index]; }
    Item& front() { return (*this)[0]; }
    const Item& front() const { return (*this)[0]; }

    void reserve(size_t count) {
        if (count > capacity_)
            grow(std::max(count, 2 * capacity_));
    }
    void push_back(Item item) {
        reserve(size_ + 1);
        std::construct_at(items_ + size_++, item);
    }
    /// They must not be its own.
    void append(std::span<const Item> items) {
        reserve(size_ + items.size());
        Item* next = items_ + std::exchange(size_, size_ + items.size());
        for (const Item& item : items)
            std::construct_at(next++, item);
    }
    void resize(size_t count, Item item = {}) {
        reserve(count);
        Item* const items = items_;
        for (size_t index = std::exchange(size_, count); index < count; ++index)
            std::construct_at(items + index, item);
    }
    void assign(size_t count, Item item) {
        size_ = 0;
        resize(count, item);
    }

private:
    Item* room() { return reinterpret_cast<Item*>(room_.data()); }

    void grow(size_t capacity) {
        Item* const items = std::allocator<Item>().allocate(capacity);
        std::uninitialized_copy_n(items_, size_, items);
        release();
        items_ = items;
        capacity_ = capacity;
    }

    void release() {
        if (capacity_ != Room)
            std::allocator<Item>().deallocate(items_, capacity_);
    }

    void takeFrom(SmallVector& other) {
        std::memcpy(room_.data(), other.room_.data(), sizeof(room_));
        items_ = other.capacity_ == Room ? room() : std::exchange(other.items_, other.room());
        size_ = std::exchange(other.size_, 0);
        capacity_ = std::exchange(other.capacity_, Room);
    }

    alignas(Item) std::array<std::byte, Room * sizeof(Item)> room_;
    Item* items_ = room();
    size_t size_ = 0;
    size_t capacity_ = Room;
};

} // namespace rootsig

#pragma once

#include "core/evaluator/value.h"

namespace rootsig::cpp {

/// Bytes that hold one value. Zero and an unknown value may fill any number of them.
struct Cell {
    uint64_t size = 0;
    Value value;
};

/// By offset. What no cell covers is unset.
using Cells = std::map<uint64_t, Cell>;

enum class Storage : uint8_t {
    Local,
    Temporary,
    /// Its lifetime is not that of a call: a global, a static or an allocation.
    Lasting,
    /// It stands in for whatever an unknown pointer points at.
    Assumed,
};

struct Object {
    const Type* type = nullptr;
    Storage storage = Storage::Local;
    const PpToken* name = nullptr;
    /// The variable's, and the run of the statement that declares it.
    const code::Declaration* declaration = nullptr;
    const Site* site = nullptr;
    /// How many calls deep it was made.
    size_t depth = 0;
    bool isConst = false;
    /// Later objects have higher ones.
    size_t serial = 0;
    Cells cells = {};
    /// For a local array of watched records, what its declaration gives as its length.
    Value length = {};
};

/// The bytes of all objects, with a journal, so that two branches can start from the same state.
class Memory {
public:
    struct Mark {
        size_t journal = 0;
        size_t objects = 0;
    };
    /// The objects that one path has changed, by serial.
    using Changes = std::map<size_t, Cells>;

    /// Told of work that grows with the size of objects.
    explicit Memory(std::function<void(size_t cells)> charge) : charge_(std::move(charge)) {}

    Object& create(Object object);
    Value read(const Value& address, uint64_t size) const;
    void write(const Value& address, uint64_t size, const Value& value);
    /// With `relocates`, pointers into the source go to the same place in the copy, as after a move.
    void copy(const Value& to, const Value& from, uint64_t size, bool relocates = false);
    /// The pointers that are stored in these bytes.
    std::vector<Value> pointersIn(const Value& address, uint64_t size) const;

    Mark mark() const { return {journal_.size(), objects_.size()}; }
    Changes changesSince(const Mark& mark) const;
    void undo(const Mark& mark);
    /// What was written since can no longer be undone.
    void keep(const Mark& mark) { journal_.resize(mark.journal); }
    /// In the state of `mark`, leaves what all the paths agree on. Returns whether an older object has changed.
    bool join(const Mark& mark, const std::vector<Changes>& paths, const Cause* cause);
    /// What is known of a value that is one or the other.
    Value either(const Value& first, const Value& second, const Cause* cause);
    /// The objects that an unknown pointer may point at, since it was made from pointers to them.
    const std::vector<Object*>& lost() const { return lost_; }

private:
    struct Entry {
        Object* object = nullptr;
        uint64_t begin = 0;
        uint64_t end = 0;
        Cells cells = {};
    };

    void replace(Object& object, uint64_t begin, uint64_t end, Cells cells);
    Cells either(const Cells& first, const Cells& second, const Cause* cause);

    std::function<void(size_t)> charge_;
    std::deque<Object> objects_;
    std::deque<Entry> journal_;
    std::vector<Object*> lost_;
};

} // namespace rootsig::cpp

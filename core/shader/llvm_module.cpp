#include "core/shader/llvm_module.h"

#include <algorithm>
#include <utility>

namespace rootsig {
namespace {

namespace block {
enum : uint8_t { module = 8, constants = 11, function = 12, names = 14, metadata = 15, types = 17 };
}

template <typename Item>
const Item& itemOrEmpty(const std::vector<Item>& items, uint64_t index) {
    static const Item empty;
    return index < items.size() ? items[static_cast<size_t>(index)] : empty;
}

} // namespace

LlvmModule::LlvmModule(std::string_view blob, Span bitcode) : stream_(blob, bitcode) {
    while (stream_.next() == Bitstream::Entry::Block && stream_.code() != block::module)
        stream_.skip();
    if (stream_.code() != block::module)
        stream_.fail("holds no module");
    stream_.enter();
    hasBodies_ = readUpToBody();
    globalCount_ = values_.size();
}

bool LlvmModule::readUpToBody() {
    for (Bitstream::Entry entry = stream_.next(); entry != Bitstream::Entry::End; entry = stream_.next()) {
        if (entry == Bitstream::Entry::Record) {
            readGlobal();
            continue;
        }
        switch (stream_.code()) {
        case block::function: return true;
        case block::types: readTypes(); break;
        case block::constants: readConstants(); break;
        case block::metadata: readMetadata(); break;
        case block::names: readNames(); break;
        default: stream_.skip();
        }
    }
    return false;
}

void LlvmModule::readGlobal() {
    enum : uint8_t { variable = 7, function = 8, oldAlias = 9, alias = 14 };
    const uint64_t code = stream_.code();
    if (code == function && stream_.operand(2) == 0) {
        const uint64_t declared = stream_.operand(0);
        bodies_.push_back({values_.size(), type(declared).isPointer ? type(declared).inner : declared});
    }
    if (code == variable || code == function || code == oldAlias || code == alias)
        addValue();
}

void LlvmModule::readTypes() {
    enum : uint8_t {
        count = 1,
        nothing = 2,
        single = 3,
        twice = 4,
        opaque = 6,
        integer = 7,
        pointer = 8,
        half = 10,
        array = 11,
        vector = 12,
        unnamedStruct = 18,
        name = 19,
        namedStruct = 20,
        function = 21
    };
    for (stream_.enter(); stream_.nextRecord();) {
        const uint64_t code = stream_.code();
        if (code == count || code == name)
            continue;
        // What is opaque, or not defined yet, may hold anything.
        const auto mayHoldArray = [&](uint64_t id) { return id >= types_.size() || type(id).hasArray; };
        Type made{.isVoid = code == nothing, .hasArray = code == array || code == opaque, .isPointer = code == pointer};
        if (code == pointer) {
            made.inner = stream_.operand(0);
            made.hasArray = mayHoldArray(made.inner);
        } else if (code == function) {
            made.inner = stream_.operand(1);
            made.memberCount = stream_.operands().size() - 2;
        } else if ((code == unnamedStruct || code == namedStruct) && !stream_.operands().empty()) {
            made.memberCount = stream_.operands().size() - 1;
            made.members.assign(stream_.operands().begin() + 1, stream_.operands().end());
            made.hasArray = std::ranges::any_of(made.members, mayHoldArray);
        } else if (code == array || code == vector) {
            made.isVector = code == vector;
            made.length = static_cast<uint32_t>(stream_.operand(0));
            made.inner = stream_.operand(1);
        } else if (code == integer) {
            // A bool takes a DWORD.
            made.scalarBytes = stream_.operand(0) == 1 ? 4 : static_cast<uint32_t>(stream_.operand(0) / 8);
        } else if (code == half || code == single || code == twice) {
            made.scalarBytes = code == half ? 2 : code == single ? 4 : 8;
        }
        types_.push_back(std::move(made));
    }
}

void LlvmModule::readConstants() {
    enum : uint8_t { setType = 1, null = 2, integer = 4, aggregate = 7, cast = 11, address = 12, inBoundsAddress = 20 };
    for (stream_.enter(); stream_.nextRecord();) {
        const std::span<const uint64_t> operands = stream_.operands();
        Value made;
        switch (stream_.code()) {
        case setType: continue;
        case null: made.number = 0; break;
        case integer: {
            // The lowest bit is the sign.
            const auto magnitude = static_cast<uint32_t>(stream_.operand(0) >> 1);
            made.number = (operands[0] & 1) != 0 ? 0 - magnitude : magnitude;
            break;
        }
        case aggregate: made.members.assign(operands.begin(), operands.end()); break;
        case cast: made.base = stream_.operand(2); break;
        case address:
        // Pairs of type and value, which the type pointed at may come before.
        case inBoundsAddress: made.base = stream_.operand(1 + operands.size() % 2); break;
        default: break;
        }
        values_.push_back(std::move(made));
    }
}

void LlvmModule::readMetadata() {
    enum : uint8_t { string = 1, constant = 2, node = 3, name = 4, distinctNode = 5, kind = 6, named = 10 };
    std::string lastName;
    for (stream_.enter(); stream_.nextRecord();) {
        const std::span<const uint64_t> operands = stream_.operands();
        switch (stream_.code()) {
        case kind: break;
        case name: lastName = stream_.text(); break;
        case named: {
            Metadata& list = namedNodes_[std::exchange(lastName, {})];
            for (const uint64_t id : operands)
                list.operands.push_back(id + 1);
            break;
        }
        case string: metadata_.push_back({.text = stream_.text()}); break;
        case constant: metadata_.push_back({.value = stream_.operand(1), .type = stream_.operand(0)}); break;
        case node:
        case distinctNode: metadata_.push_back({.operands = {operands.begin(), operands.end()}}); break;
        // Debug information, which only takes up a number.
        default: metadata_.emplace_back();
        }
    }
}

void LlvmModule::readNames() {
    constexpr uint64_t valueEntry = 1;
    for (stream_.enter(); stream_.nextRecord();)
        if (stream_.code() == valueEntry)
            names_[stream_.operand(0)] = stream_.text(1);
}

const LlvmModule::Type& LlvmModule::type(uint64_t id) const {
    return itemOrEmpty(types_, id);
}

const LlvmModule::Value& LlvmModule::value(uint64_t id) const {
    return itemOrEmpty(values_, id);
}

const LlvmModule::Metadata& LlvmModule::operand(const Metadata& node, size_t index) const {
    return itemOrEmpty(metadata_, (index < node.operands.size() ? node.operands[index] : 0) - 1);
}

const LlvmModule::Metadata& LlvmModule::namedNode(const std::string& name) const {
    const auto found = namedNodes_.find(name);
    return found == namedNodes_.end() ? operand({}, 0) : found->second;
}

std::string_view LlvmModule::nameOf(uint64_t valueId) const {
    const auto found = names_.find(valueId);
    return found == names_.end() ? std::string_view() : found->second;
}

std::optional<uint32_t> LlvmModule::number(const Metadata& node, size_t index) const {
    const std::optional<uint64_t> id = operand(node, index).value;
    return id ? value(*id).number : std::nullopt;
}

uint64_t LlvmModule::baseOf(uint64_t valueId) const {
    // Real chains are a cast of an address at most; garbled ones may be circles.
    for (int hops = 0; hops < 8 && value(valueId).base; ++hops)
        valueId = *value(valueId).base;
    return valueId;
}

std::optional<uint64_t> LlvmModule::nextFunction() {
    values_.resize(globalCount_);
    if (!hasBodies_ || (bodiesRead_ != 0 && !readUpToBody()))
        return std::nullopt;
    if (bodiesRead_ == bodies_.size())
        stream_.fail("has a body for no function");
    const Body body = bodies_[bodiesRead_++];
    globalCount_ = values_.size();
    stream_.spend(type(body.type).memberCount);
    values_.resize(globalCount_ + type(body.type).memberCount);
    stream_.enter();
    return body.value;
}

bool LlvmModule::nextInstruction() {
    Bitstream::Entry entry = stream_.next();
    for (; entry == Bitstream::Entry::Block; entry = stream_.next()) {
        if (stream_.code() == block::constants)
            readConstants();
        else
            stream_.skip();
    }
    return entry == Bitstream::Entry::Record;
}

} // namespace rootsig

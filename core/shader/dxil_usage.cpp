#include "core/shader/dxil_usage.h"

#include <algorithm>
#include <unordered_map>

namespace rootsig {
namespace {

namespace instruction {
enum : uint8_t { cast = 3, load = 20, extractValue = 26, call = 34, address = 43 };

/// Those that always have a result, which takes up a value number.
constexpr uint8_t withResult[]{2,  cast, 4,  5,  6,  7,  8,  9,  16,      19, load, 23, extractValue,
                               27, 28,   29, 30, 37, 38, 40, 41, address, 46, 47};
} // namespace instruction

namespace operation {
enum : uint8_t {
    createHandle = 57,
    loadBytes = 58,
    loadRow = 59,
    getDimensions = 72,
    handleForLibrary = 160,
    annotateHandle = 216,
    handleFromBinding = 217,
    handleFromHeap = 218
};
}

constexpr uint64_t rowDwords = 4;

/// A value that stands for a resource, or for a row that was loaded from one.
struct Origin {
    /// Nothing for a descriptor taken straight from a heap.
    std::optional<size_t> resource;
    std::optional<uint32_t> row = {};
    /// How many members the row is split into.
    size_t members = 0;
};

class FunctionTracer {
public:
    FunctionTracer(LlvmModule& module, const ResourceIndex& index)
        : module_(module), stream_(module.stream()), index_(index) {}

    void run() {
        while (module_.nextInstruction()) {
            const uint64_t code = stream_.code();
            if (code == instruction::call) {
                traceCall();
            } else if (std::ranges::find(instruction::withResult, code) != std::end(instruction::withResult)) {
                if (code == instruction::extractValue)
                    traceExtraction();
                else if (code == instruction::load || code == instruction::cast || code == instruction::address)
                    setResult(originOf(valueAt(code == instruction::address ? 2 : 0)));
                module_.addValue();
            }
        }
    }

    std::map<size_t, Usage> usage;
    /// Some constants were read through a handle that could not be followed.
    bool lostTrack = false;

private:
    /// Operands count back from the instruction's own number.
    uint64_t valueAt(size_t operand) const {
        return static_cast<uint32_t>(module_.valueCount() - stream_.operand(operand));
    }
    std::optional<uint32_t> numberAt(size_t operand) const { return module_.value(valueAt(operand)).number; }

    template <typename Map>
    static std::optional<Origin> lookUp(const Map& map, const Map::key_type& key) {
        const auto found = map.find(key);
        return found == map.end() ? std::nullopt : std::optional(Origin{found->second});
    }

    std::optional<Origin> originOf(uint64_t value) const {
        const auto found = origins_.find(value);
        return found != origins_.end() ? found->second : lookUp(index_.byGlobal, module_.baseOf(value));
    }

    void setResult(const std::optional<Origin>& origin) {
        if (origin)
            origins_.emplace(module_.valueCount(), *origin);
    }

    void noteRead(size_t resource, uint64_t dwords) { usage[resource].include({.dwordsRead = dwords}); }

    void traceExtraction() {
        const std::optional<Origin> origin = originOf(valueAt(0));
        if (!origin || !origin->row || stream_.operand(1) >= origin->members)
            return;
        const uint64_t dwords = ((stream_.operand(1) + 1) * rowDwords + origin->members - 1) / origin->members;
        noteRead(*origin->resource, *origin->row * rowDwords + dwords);
    }

    /// The constant is {first register, last register, space, class}, or null if all four are zero.
    std::optional<Origin> originOfBinding(const LlvmModule::Value& binding) const {
        const auto member = [&](size_t position) {
            return position < binding.members.size() ? module_.value(binding.members[position]).number.value_or(0) : 0;
        };
        return lookUp(index_.bySpaceAndRegister, {static_cast<RegisterClass>(member(3)), member(2), member(0)});
    }

    void traceLoad(size_t handle, bool wholeRow, const LlvmModule::Type& result, std::string_view callee) {
        const std::optional<Origin> origin = originOf(valueAt(handle));
        lostTrack |= !origin;
        if (!origin || !origin->resource)
            return;
        const std::optional<uint32_t> position = numberAt(handle + 1);
        if (!position)
            usage[*origin->resource].dynamicallyIndexed = true;
        else if (wholeRow)
            setResult(Origin{origin->resource, position, result.memberCount});
        else
            noteRead(*origin->resource, *position / 4 + (callee.ends_with("64") ? 2 : 1));
    }

    /// `first` is the operand after the operation's number.
    void traceOperation(size_t first, const LlvmModule::Type& result, std::string_view callee) {
        switch (const uint32_t code = numberAt(first - 1).value_or(0)) {
        case operation::createHandle:
            setResult(lookUp(index_.byId, {static_cast<RegisterClass>(numberAt(first).value_or(0)),
                                           numberAt(first + 1).value_or(0)}));
            break;
        case operation::handleFromBinding: setResult(originOfBinding(module_.value(valueAt(first)))); break;
        case operation::handleFromHeap: setResult(Origin{}); break;
        case operation::handleForLibrary:
        case operation::annotateHandle: setResult(originOf(valueAt(first))); break;
        case operation::loadBytes:
        case operation::loadRow: traceLoad(first, code == operation::loadRow, result, callee); break;
        case operation::getDimensions:
            if (const std::optional<Origin> origin = originOf(valueAt(first)); origin && origin->resource)
                usage[*origin->resource].dimensionsQueried = true;
            break;
        default: break;
        }
    }

    /// Attributes, calling convention, fast-math flags if any, function type, callee, arguments.
    void traceCall() {
        constexpr uint64_t hasType = 1 << 15;
        constexpr uint64_t hasFastMath = 1 << 17;
        const uint64_t convention = stream_.operand(1);
        if ((convention & hasType) == 0)
            stream_.fail("has a call from before LLVM 3.7");
        const size_t typeAt = (convention & hasFastMath) != 0 ? 3 : 2;
        const LlvmModule::Type& result = module_.type(module_.type(stream_.operand(typeAt)).inner);
        if (result.isVoid)
            return;
        if (const std::string_view callee = module_.nameOf(valueAt(typeAt + 1)); callee.starts_with("dx.op."))
            traceOperation(typeAt + 3, result, callee);
        module_.addValue();
    }

    LlvmModule& module_;
    Bitstream& stream_;
    const ResourceIndex& index_;
    std::unordered_map<uint64_t, Origin> origins_;
};

} // namespace

void traceUsage(LlvmModule& module, const ResourceIndex& index, Shader& shader) {
    std::vector<Usage> total(shader.resources.size());
    std::map<std::string, std::map<size_t, Usage>, std::less<>> byFunction;
    bool lostTrack = false;
    while (const std::optional<uint64_t> function = module.nextFunction()) {
        FunctionTracer tracer(module, index);
        tracer.run();
        lostTrack |= tracer.lostTrack;
        for (const auto& [resource, usage] : tracer.usage)
            total[resource].include(usage);
        byFunction.emplace(module.nameOf(*function), std::move(tracer.usage));
    }
    for (size_t at = 0; at < total.size(); ++at)
        if (!lostTrack || shader.resources[at].registerClass != RegisterClass::Cbv)
            shader.resources[at].usage = total[at];
    for (Export& function : shader.exports)
        if (auto own = byFunction.extract(function.mangledName); own && !lostTrack)
            function.usage = std::move(own.mapped());
}

} // namespace rootsig

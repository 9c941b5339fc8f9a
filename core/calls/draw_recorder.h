#pragma once

#include "core/calls/deliveries.h"

namespace rootsig {

/// Keeps what the heaps and the root arguments hold as calls come, and makes a step of each call. The rules about
/// single calls and their order are `CommandList`'s.
class DrawRecorder {
public:
    DrawRecorder(const Signature& signature, Shaders shaders);

    /// With `continues`, a step of the same place goes on instead.
    void beginStep(const Place& place, std::string_view call, bool continues);
    /// The one that has begun.
    DrawStep& step() { return draw_.steps.back(); }
    void endStep();
    void report(Rule rule, std::string message) { reportMistake(step(), rule, std::move(message)); }
    const Draw& draw() const { return draw_; }
    Draw finish() &&;

    /// Null unless the given signature is set, and has this parameter of this kind.
    const Element* parameter(BindPoint bindPoint, size_t index, ElementKind kind) const;
    bool hasGivenSignature(BindPoint bindPoint) const { return boundAt(bindPoint).signature == drawnSignatureName; }
    const std::vector<RootArgument>& arguments(BindPoint bindPoint) const { return boundAt(bindPoint).arguments; }

    size_t createHeap(DescriptorHeap heap);
    void write(HeapSlot first, uint64_t count, RegisterClass type, const ResourcePart& resource);
    void setHeaps(std::vector<size_t> heaps);
    void setSignature(BindPoint bindPoint, const std::string& name);
    void setTable(BindPoint bindPoint, size_t index, HeapSlot start);
    void setBuffer(BindPoint bindPoint, size_t index, const std::string& words,
                   std::optional<ResourcePart> buffer = {});
    void setConstants(BindPoint bindPoint, size_t index, uint64_t first, const std::vector<std::string>& values);
    /// `kind` is the method's name, or what an indirect command stands for.
    void launch(BindPoint bindPoint, std::string_view kind);
    void changeData(ResourcePart written, bool byCpu);
    void reset();
    void submit();
    void wait();
    void turnTo(BindPoint bindPoint) { last_ = bindPoint; }

private:
    struct Bound {
        std::string signature = {};
        std::vector<RootArgument> arguments = {};
        /// Those that were set when the signature was.
        std::vector<size_t> heaps = {};
    };

    const Bound& boundAt(BindPoint bindPoint) const { return bound_[static_cast<size_t>(bindPoint)]; }
    Bound& boundAt(BindPoint bindPoint) { return bound_[static_cast<size_t>(bindPoint)]; }
    size_t now() const { return draw_.steps.size() - 1; }
    void makeStale(RootArgument& argument, std::string_view because);
    void checkIndexedHeaps(const Bound& bound);

    const Signature& signature_;
    /// The element of each parameter.
    std::vector<size_t> elements_;
    Draw draw_;
    Deliveries deliveries_;
    std::array<Bound, 2> bound_;
    BindPoint last_ = BindPoint::Graphics;
    std::vector<size_t> heaps_;
    Recording recording_;
    std::vector<Recording> inFlight_;
    /// How many descriptors the step has written, and the slot of the first.
    uint64_t written_ = 0;
    uint64_t firstWritten_ = 0;
};

} // namespace rootsig

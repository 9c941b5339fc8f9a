#pragma once

#include "core/calls/command_list.h"
#include "core/calls/draw_objects.h"
#include "core/calls/draw_recorder.h"

namespace rootsig::cpp {

/// Gives the calls of a draw their meaning, as the evaluator meets them.
class DrawFollower : public Observer {
public:
    /// `placeIn` turns a place in the unit into one in the user's text.
    DrawFollower(Unit& unit, const Signature& signature, Shaders shaders, std::function<Place(const Place&)> placeIn);

    std::optional<Operand> called(ExternalCall& call) override;
    void stored(const Value& /*handle*/, const Operand& /*place*/) override {}
    void refuse(code::Tokens tokens, Rule rule, std::string message);
    Draw finish() &&;

private:
    using Arguments = const CallArguments&;
    struct Method {
        std::string_view name;
        void (DrawFollower::*follow)(Arguments);
    };
    struct Commands {
        std::optional<CommandLayout> layout;
        /// The name of its root signature.
        std::string signature;
    };

    static std::span<const Method> methods();
    std::optional<Operand> answer(Arguments arguments);
    void makeStep(const Method& method, Arguments arguments);
    RefusedCall unknownCall() const;
    Operand builtIn(std::string_view name);
    Operand number(int64_t value, uint64_t bytes) const;
    Operand copyBytes(Arguments arguments);
    void takeListProblems();

    // In device_calls.cpp: those of the device and of resources.
    void createHeap(Arguments arguments);
    void createView(Arguments arguments);
    void copyDescriptors(Arguments arguments);
    void createCommandSignature(Arguments arguments);
    std::string resourceCalled(Arguments arguments) const;
    void map(Arguments arguments);
    void writeMapped(Arguments arguments);
    void writeSubresource(Arguments arguments);

    // In list_calls.cpp: those of the list and the queue.
    BindPoint bindPoint() const;
    void tellList();
    void setHeaps(Arguments arguments);
    void setSignature(Arguments arguments);
    void setArgument(Arguments arguments);
    void setBuffer(Arguments arguments, size_t index);
    void setConstants(Arguments arguments, size_t index);
    void launch(Arguments arguments);
    void executeIndirect(Arguments arguments);
    void setIndirectArguments(const CommandLayout& layout, BindPoint bindPoint, const std::string& buffer);
    void copyResource(Arguments arguments);
    void copyBufferRegion(Arguments arguments);
    void reset(Arguments arguments);
    void close(Arguments arguments);
    void submit(Arguments arguments);
    void wait(Arguments arguments);

    Unit& unit_;
    Evaluator& evaluator_ = unit_.evaluator();
    std::function<Place(const Place&)> placeIn_;
    /// Stands for all signatures but the given one.
    Signature other_;
    std::array<const Signature*, 2> signatures_;
    CallChecker checker_{unit_, signatures_};
    CommandList list_;
    DrawRecorder recorder_;
    DrawObjects objects_{evaluator_, recorder_.draw()};
    Diagnostics refusals_;
    std::set<const PpToken*> refused_;

    ExternalCall* call_ = nullptr;
    std::string listName_;
    bool isClosed_ = false;
    std::string signatureName_;
    std::vector<Commands> commands_;
};

} // namespace rootsig::cpp

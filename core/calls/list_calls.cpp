#include "core/calls/draw_follower.h"

#include "core/base/format.h"

namespace rootsig::cpp {
namespace {

std::string_view launchOf(const CommandLayout& layout) {
    const std::string_view type = layout.arguments.back().type;
    return type == "DISPATCH"        ? "Dispatch"
           : type == "DISPATCH_RAYS" ? "DispatchRays"
           : type == "DISPATCH_MESH" ? "DispatchMesh"
                                     : "DrawInstanced";
}

} // namespace

/// Has the list check the call, which must be one of its own.
void DrawFollower::tellList() {
    const std::string name = call_->receiver ? CallArguments(evaluator_, *call_).nameOf(*call_->receiver) : "";
    if (name.empty())
        throw RefusedCall{Rule::UnexpectedToken, formatted("{0} is a method; write list->{0}", call_->name)};
    if (listName_.empty()) {
        listName_ = name;
        list_.start(*call_->receiver);
    }
    if (name != listName_)
        throw RefusedCall{Rule::RunTimeValue,
                          formatted("only one command list is followed, and that is {}", inQuotes(listName_))};
    if (isClosed_ && call_->name != "Reset")
        throw RefusedCall{Rule::CallOrder, "the list is closed, so it records nothing until it is Reset"};
    list_.call(*call_, call_->name, *call_->receiver, call_->arguments);
    takeListProblems();
}

BindPoint DrawFollower::bindPoint() const {
    return CommandList::bindPointOf(call_->name);
}

void DrawFollower::setHeaps(Arguments arguments) {
    if (arguments.number(0) > 2)
        throw RefusedCall{Rule::ValueRange, "a list takes at most 2 heaps, one of each type, so none is set"};
    std::vector<size_t> heaps(arguments.number(0));
    for (size_t index = 0; index < heaps.size(); ++index)
        heaps[index] = objects_.heapOf(arguments, arguments.pointee(1, index));
    tellList();
    recorder_.setHeaps(std::move(heaps));
}

void DrawFollower::setSignature(Arguments arguments) {
    signatureName_ = arguments.nameOf(arguments[0]);
    tellList();
    recorder_.turnTo(bindPoint());
    recorder_.setSignature(bindPoint(), signatureName_);
}

void DrawFollower::setArgument(Arguments arguments) {
    const size_t index = arguments.number(0);
    tellList();
    recorder_.turnTo(bindPoint());
    const ElementKind kind = *CommandList::kindSetBy(call_->name);
    if (!recorder_.parameter(bindPoint(), index, kind))
        recorder_.step().summary =
            recorder_.step().mistakes.empty() ? "Sets an argument of another signature." : "The call sets nothing.";
    else if (kind == ElementKind::Table)
        recorder_.setTable(bindPoint(), index, objects_.slotAt(arguments, 1, AddressSpace::GpuHandle));
    else if (kind == ElementKind::Constants)
        setConstants(arguments, index);
    else
        setBuffer(arguments, index);
}

void DrawFollower::setBuffer(Arguments arguments, size_t index) {
    const ResourcePart buffer = objects_.bufferAt(arguments, arguments.address(1));
    recorder_.setBuffer(bindPoint(), index, buffer.words(), buffer);
}

void DrawFollower::setConstants(Arguments arguments, size_t index) {
    if (call_->name.ends_with("Constants"))
        return recorder_.setConstants(bindPoint(), index, arguments.number(3),
                                      std::vector(std::min(arguments.number(1), maxRootDwords), arguments.textOf(2)));
    const Value value = evaluator_.valueOf(arguments[1]);
    recorder_.setConstants(bindPoint(), index, arguments.number(2),
                           {value.is(Value::Kind::Integer) ? std::to_string(value.number) : arguments.textOf(1)});
}

void DrawFollower::launch(Arguments /*arguments*/) {
    tellList();
    recorder_.turnTo(bindPoint());
    recorder_.launch(bindPoint(), call_->name);
}

/// With no buffer, to what the commands leave behind: zeros and null views.
void DrawFollower::setIndirectArguments(const CommandLayout& layout, BindPoint bindPoint, const std::string& buffer) {
    for (const IndirectArgument& argument : layout.arguments) {
        if (!argument.parameter || !recorder_.parameter(bindPoint, *argument.parameter, argument.kind))
            continue;
        const bool isConstant = argument.kind == ElementKind::Constants;
        const std::string value = buffer.empty() ? (isConstant ? "0" : "null")
                                  : argument.bytes == 0
                                      ? "the command's index"
                                      : formatted("byte {} of each command in {}", argument.offset, buffer);
        if (isConstant)
            recorder_.setConstants(bindPoint, *argument.parameter, argument.firstConstant,
                                   std::vector(std::clamp<size_t>(argument.bytes / 4, 1, maxRootDwords), value));
        else
            recorder_.setBuffer(bindPoint, *argument.parameter, value);
        list_.markArgument(bindPoint, *argument.parameter, true);
    }
}

void DrawFollower::executeIndirect(Arguments arguments) {
    const Commands& commands = commands_[objects_.commandsOf(arguments, arguments[0])];
    const std::string buffer = arguments.nameOf(arguments[2]);
    tellList();
    if (!commands.layout || commands.layout->arguments.empty())
        throw RefusedCall{Rule::CommandSignature, "its command signature could not be created, so nothing is drawn"};
    const std::string_view kind = launchOf(*commands.layout);
    const BindPoint own = CommandList::bindPointOf(kind);
    recorder_.turnTo(own);
    if (commands.signature != "null" && (commands.signature == drawnSignatureName) != recorder_.hasGivenSignature(own))
        throw RefusedCall{
            Rule::CommandSignature,
            formatted("the command signature is for {}, which is not the one that is set", commands.signature)};
    setIndirectArguments(*commands.layout, own, buffer);
    list_.launch(own, call_->name, call_->expression.tokens);
    takeListProblems();
    recorder_.launch(own, kind);
    setIndirectArguments(*commands.layout, own, {});
    recorder_.step().commands = commands.layout;
    recorder_.step().summary =
        formatted("The GPU takes each command from {}. Arguments that the commands set are zero afterwards.", buffer);
}

void DrawFollower::copyResource(Arguments arguments) {
    tellList();
    recorder_.changeData({arguments.nameOf(arguments[0]), 0, ResourcePart::allBytes}, false);
}

void DrawFollower::copyBufferRegion(Arguments arguments) {
    tellList();
    const std::optional<uint64_t> offset = arguments.knownNumber(arguments[1]);
    recorder_.changeData({arguments.nameOf(arguments[0]), offset.value_or(0),
                          offset ? arguments.knownNumber(arguments[4]).value_or(1) : 0},
                         false);
}

void DrawFollower::reset(Arguments /*arguments*/) {
    tellList();
    list_.start(*call_->receiver);
    isClosed_ = false;
    recorder_.reset();
}

void DrawFollower::close(Arguments /*arguments*/) {
    tellList();
    isClosed_ = true;
    recorder_.step().summary = "The list is recorded, but the GPU has not seen it yet.";
}

void DrawFollower::submit(Arguments /*arguments*/) {
    if (!isClosed_)
        throw RefusedCall{Rule::CallOrder, "the list has not been closed, so the queue refuses it"};
    recorder_.submit();
}

void DrawFollower::wait(Arguments /*arguments*/) {
    recorder_.wait();
    recorder_.step().summary = "The GPU has finished, so descriptors and data may change again.";
}

} // namespace rootsig::cpp

#include "core/formats/cpp/writer/builder_code.h"

#include "core/base/format.h"
#include "core/formats/cpp/writer/code_edits.h"

namespace rootsig::cpp {
namespace {

using code::ExpressionKind;
using code::StatementKind;

const Site* bodyOf(const Site* site) {
    while (site && site->outer && site->outer->function == site->function)
        site = site->outer;
    return site;
}

bool holds(const Operand& record, const Value& address, uint64_t size) {
    return address.object == record.value.object && address.offset() >= record.value.offset() &&
           address.offset() + size <= record.value.offset() + record.type->size();
}

/// The way from a record to one that is in it, such as ".ranges[2]".
std::optional<std::string> pathTo(const Type& whole, uint64_t offset, const Type& wanted) {
    if (offset == 0 && whole.offsetOf(&wanted) == 0)
        return "";
    if (whole.is(TypeKind::Array)) {
        const uint64_t stride = std::max<uint64_t>(whole.element->size(), 1);
        const std::optional<std::string> rest = pathTo(*whole.element, offset % stride, wanted);
        return rest ? std::optional(formatted("[{}]{}", offset / stride, *rest)) : std::nullopt;
    }
    const bool isContainer = whole.name == "vector" || whole.name == "array";
    for (const DataMember& member : whole.layout().members) {
        if (offset < member.offset || offset - member.offset >= member.type->size() || member.type == &whole)
            continue;
        if (const std::optional<std::string> rest = pathTo(*member.type, offset - member.offset, wanted))
            return member.name.empty() || isContainer ? *rest : formatted(".{}{}", member.name, *rest);
    }
    return std::nullopt;
}

} // namespace

const code::Expression& uncast(const code::Expression& expression) {
    for (const code::Expression* inner = &expression;;) {
        const bool isCall = inner->kind == ExpressionKind::Call && inner->left && inner->list.size() == 1;
        const std::string_view callee = isCall ? inner->left->token->text : "";
        if (callee.ends_with("_cast") || callee.ends_with("_t") || callee.starts_with("UINT") || callee == "int" ||
            callee == "unsigned")
            inner = inner->list.front();
        else if (inner->kind == ExpressionKind::Cast)
            inner = inner->right;
        else
            return *inner;
    }
}

bool isInLoop(const Site* site) {
    // The loops of the standard library are not the user's.
    for (; site; site = site->outer)
        if (const StatementKind kind = site->statement->kind;
            (kind == StatementKind::For || kind == StatementKind::Do || kind == StatementKind::RangeFor) &&
            !(*site->statement->tokens.front().file)->path().starts_with('<'))
            return true;
    return false;
}

const code::Statement& straightLine(const Site& site, const Unit& unit) {
    const std::string place = describe(unit.placeOf(site.statement->tokens.first(1)));
    if (isInLoop(&site))
        throw Refusal(formatted("this is set in a loop, at {}; change it in the text", place));
    if (!site.outer || site.outer->statement->kind != StatementKind::Block)
        throw Refusal(formatted("this is set in a branch of its own, at {}; change it in the text", place));
    return *site.statement;
}

BuilderCode::BuilderCode(const CppSignature& signature, const Value& address)
    : signature_(signature), object_(*address.object),
      home_(bodyOf(object_.name && object_.site ? object_.site : signature.anchor())) {}

const Site* BuilderCode::inHome(const Site* site) const {
    while (site && bodyOf(site) != home_)
        site = bodyOf(site)->outer;
    return site;
}

std::vector<const Site*> BuilderCode::statementsOf(const Operand& record) const {
    const Evaluator& evaluator = signature_.unit().evaluator();
    std::set<const Site*> own;
    std::set<const Site*> shared{declaration(), nullptr};
    for (size_t index = signature_.serialization().writes.begin; index < signature_.serialization().writes.end;
         ++index) {
        const Write& write = evaluator.writes()[index];
        // A vector's count is written along with its element, and bytes are what memset writes.
        const bool isBytes = write.type->is(TypeKind::Array) && write.type->element->size() == 1;
        if (write.address.object == &object_ && holds(record, write.address, write.type->size()) &&
            !(isBytes && object_.type->size() == write.type->size()))
            own.insert(inHome(write.site));
        else if (write.address.object == &object_ && (object_.type->name != "vector" || write.address.number != 0))
            shared.insert(inHome(write.site));
    }
    for (const IndexUse* use : signature_.indexUsesOf(record.value))
        if (const Site* site = inHome(use->site);
            site == use->site && site && site->statement->declarations.size() == 1 &&
            site->statement->declarations.front()->type && site->statement->declarations.front()->type->token->is("&"))
            own.insert(site);
    std::vector<const Site*> statements;
    std::ranges::set_difference(own, shared, std::back_inserter(statements));
    std::ranges::sort(statements, {}, [](const Site* site) { return site->statement->tokens.data(); });
    return statements;
}

const Site* BuilderCode::lastWriteTo(const Operand& record) const {
    const Span writes = signature_.serialization().writes;
    for (size_t index = writes.end; index > writes.begin; --index) {
        const Write& write = signature_.unit().evaluator().writes()[index - 1];
        if (write.address.object == &object_ && write.address.offset() < record.value.offset() + record.type->size() &&
            record.value.offset() < write.address.offset() + write.type->size())
            return inHome(write.site);
    }
    return declaration();
}

std::string BuilderCode::nameOf(const Operand& record) const {
    const CodeEdits text(signature_.unit());
    for (const IndexUse* use : signature_.indexUsesOf(record.value))
        if (const code::Expression& subscript = *use->expression; subscript.kind == ExpressionKind::Index &&
                                                                  use->site == inHome(use->site) && object_.name &&
                                                                  enumeratorOf(use->index, signature_.unit()))
            return text.textOf(subscript.tokens);
    const std::optional<std::string> path = pathTo(*object_.type, record.value.offset(), *record.type);
    const bool isMember = object_.storage == Storage::Assumed && !object_.name && path && path->starts_with('.');
    if (!path || (!object_.name && !isMember) || object_.isConst)
        throw Refusal(
            object_.isConst
                ? formatted("{} is constant, and nothing in its initializer gives this value; change it in the text",
                            inQuotes(object_.name ? object_.name->text : "it"))
                : "no argument or assignment gives this value alone; change it in the text");
    return isMember ? path->substr(1) : formatted("{}{}", object_.name->text, *path);
}

bool BuilderCode::outlives(const Site& site) const {
    for (const Site* around = signature_.serialization().site; around; around = around->outer)
        if (around == site.outer)
            return true;
    return false;
}

} // namespace rootsig::cpp

#include "core/formats/cpp/writer/list_writer.h"

#include "core/base/format.h"
#include "core/base/strings.h"
#include "core/formats/cpp/cpp_values.h"

namespace rootsig::cpp {
namespace {

using code::Expression;
using code::ExpressionKind;

Texts operator+(Texts first, const Texts& second) {
    first.insert(first.end(), second.begin(), second.end());
    return first;
}

bool isSdkRecord(const Type& type) {
    return type.name.starts_with("D3D12_") || type.name.starts_with("CD3DX12_");
}

/// "scene constants" as SceneConstants.
std::string inPascalCase(std::string_view words) {
    std::string name;
    bool startsWord = true;
    for (const char c : words) {
        const bool belongs = isWordCharacter(c) && c != '_';
        if (belongs)
            name += startsWord && c >= 'a' ? static_cast<char>(c - 'a' + 'A') : c;
        startsWord = !belongs;
    }
    return name;
}

/// What all enumerators start with, up to an underscore or a capital.
std::string_view sharedPrefixOf(const code::Declarations& enumerators) {
    const std::string_view first = enumerators.front()->text();
    size_t length = first.size();
    // The last is often a count, and named otherwise.
    for (const code::Declaration* other :
         std::span(enumerators).first(std::max<size_t>(enumerators.size(), 3) - 1 - (enumerators.size() == 1 ? 1 : 0)))
        length = std::min(length, static_cast<size_t>(std::ranges::mismatch(first, other->text()).in1 - first.begin()));
    const size_t underscore = first.substr(0, length).rfind('_');
    if (underscore != std::string_view::npos)
        return first.substr(0, underscore + 1);
    return first.size() > 1 && first[0] == 'k' && first[1] != toLower(first[1]) ? "k" : "";
}

} // namespace

std::string ListWriter::freeName(const std::string& stem) const {
    std::string name = stem;
    for (size_t number = 2; mentions(signature_.unit().tokens(), name); ++number)
        name = formatted("{}{}", stem, number);
    return name;
}

std::string ListWriter::enumeratorFor(const Element& element, std::string_view remark) const {
    const Element& named = element.ranges.empty() ? element : element.ranges.front();
    const std::optional<RegisterClass> type = specOf(named.kind).registerClass;
    std::string name = inPascalCase(remark);
    if (name.empty() || isDigit(name.front()))
        name = inPascalCase(formatted("{} {}",
                                      element.kind == ElementKind::Table       ? "table"
                                      : element.kind == ElementKind::Constants ? "constants"
                                      : element.kind == ElementKind::StaticSampler
                                          ? "sampler"
                                          : lowercased(specOf(element.kind).keyword),
                                      type ? formatted("{}{}", letterOf(*type), named.get(Field::Register)) : ""));
    return freeName(formatted("{}{}", sharedPrefixOf(array_->enumeration()->members), name));
}

Texts ListWriter::declareRanges(const Element& element, const Site& beside, bool mustBeStatic) {
    if (element.ranges.empty())
        return {};
    Texts items;
    for (const Element& range : element.ranges)
        items.push_back(initializerFor(range, {style_.dialect, style_.hasHelpers}));
    ranges_ = freeName(lowercased(nameOf(*specOf(element.ranges.front().kind).registerClass)) + "Ranges");
    const bool isStatic = mustBeStatic || !BuilderCode(signature_, list_.owner.value).outlives(beside);
    return {formatted("{}const {} {}[] = {{{}}};", isStatic ? "static " : "",
                      recordNameOf(element.ranges.front().kind, style_), ranges_, joined(items, ", "))};
}

void ListWriter::startList(const Element& element) {
    const BuilderCode owner(signature_, list_.owner.value);
    const Site* site = nullptr;
    for (const Value* value : {&list_.count, &list_.pointer})
        if (const Origin* use = signature_.useOf(*value);
            use && use->site && (!site || use->site->statement->tokens.data() < site->statement->tokens.data()))
            site = use->site;
    site = site ? site : owner.lastWriteTo(list_.owner);
    if (!site || !signature_.unit().isInMain(site->function->body.front()))
        throw Refusal(
            "this list is empty, and no statement in this file could point it at a new array; add one in the text");
    const std::string name = freeName(isRange(element.kind)       ? "ranges"
                                      : isParameter(element.kind) ? "rootParameters"
                                                                  : "staticSamplers");
    const std::string_view storage = owner.outlives(*site) ? "" : "static ";
    Texts statements = declareRanges(element, *site, false);
    statements = statements + Texts{formatted("{}{} {}[1];", storage, recordNameOf(element.kind, style_), name)} +
                 statementsFor(element, style_, name + "[0]", ranges_);
    edits_.insertStatements(straightLine(*site, signature_.unit()), false, statements);
    values_.pointList(list_, 1, name);
}

/// A wrapper class has its own methods, which can only be called as the code already calls them.
Texts ListWriter::cloneSibling(const Element& element, const std::string& index) {
    const auto isAlike = [&](const ElementSource& other) {
        return other.kind == element.kind && other.ranges.items.size() == element.ranges.size();
    };
    const auto model = std::find_if(list_.items.rbegin(), list_.items.rend(), isAlike);
    if (model == list_.items.rend())
        throw Refusal("a class of the project builds these elements, and the code shows no call that makes one of this "
                      "kind; add it in the text");
    const size_t slot = array_->first() + static_cast<size_t>(list_.items.rend() - model) - 1;
    CodeEdits scratch(signature_.unit());
    ValueWriter values(signature_, scratch);
    const auto setAll = [&](const ElementSource& from, const Element& to) {
        if (from.kind != to.kind)
            values.set(from.place, "RangeType", from.type, cppKind(to.kind));
        for (const auto& [field, old] : from.fields)
            if (const uint32_t value = storedValue(to, field, style_.dialect); !old.isNumber() || bitsOf(old) != value)
                values.setField(from, field, value);
    };
    setAll(*model, element);
    for (size_t range = 0; range < element.ranges.size(); ++range)
        setAll(model->ranges.items[range], element.ranges[range]);
    values.finish();
    if (const IndexUse* subscript = array_->subscriptOf(slot))
        scratch.replace(subscript->expression->right->tokens, index);
    Texts statements;
    for (const code::Statement* statement : statementsOf(slot))
        statements.push_back(scratch.takeEdited(scratch.placeOf(statement->tokens)));
    if (!scratch.isEmpty())
        throw Refusal("a class of the project builds these elements, and its calls do not take all of these values; "
                      "add it in the text");
    return statements;
}

/// Adds the enumerator, and names it as a neighbour's index names its own.
std::string ListWriter::enumeratedIndex(size_t slot, const Expression& neighbour, const std::string& enumerator) {
    array_->insertEnumerator(slot, enumerator);
    CodeEdits scratch(signature_.unit());
    scratch.replace({uncast(neighbour).token, 1}, enumerator);
    return scratch.takeEdited(scratch.placeOf(neighbour.tokens));
}

Texts ListWriter::appending(const Element& element) const {
    const std::string first = array_->nameOf(array_->slot(0));
    const std::string vector = first.substr(0, first.rfind('['));
    if (style_.hasHelpers && isParameter(element.kind))
        return statementsFor(element, style_, vector + ".emplace_back()", ranges_);
    return {formatted("{}.push_back({});", vector, initializerFor(element, style_, ranges_))};
}

/// With a running index. `before` holds the statements of the element that it follows, if it is the last.
Texts ListWriter::counting(const Element& element, const Expression& subscript,
                           const std::vector<const Site*>& before) const {
    const bool isStepped = subscript.right->kind == ExpressionKind::Postfix;
    const std::string counter = edits_.textOf((isStepped ? subscript.right->left : subscript.right)->tokens);
    const Texts step = style_.hasHelpers && isStepped ? Texts() : Texts{formatted("++{};", counter)};
    const Texts own = statementsFor(
        element, style_,
        formatted("{}[{}{}]", edits_.textOf(subscript.left->tokens), counter, step.empty() ? "++" : ""), ranges_);
    // A counter that the neighbour does not step itself is stepped after it.
    const bool stepsFirst = !before.empty() && std::ranges::none_of(before, [](const Site* site) {
        return mentions(site->statement->tokens, "++");
    });
    return stepsFirst ? step + own : own + step;
}

void ListWriter::insertStatements(size_t slot, const Element& element, std::string_view remark) {
    const bool isLast = slot == array_->first() + list_.items.size();
    const size_t neighbour = isLast ? slot - 1 : slot;
    const std::vector<const Site*> sites = array_->statementsOf(array_->slot(neighbour));
    if (statementsOf(neighbour).empty())
        throw Refusal("no statement sets one of these elements alone; change them in the text");
    const Site* site = isLast ? sites.back() : sites.front();
    // A block that is there for the neighbour's reference is passed whole.
    if (sites.front()->statement->kind == code::StatementKind::Declaration &&
        site->outer->statement->children.size() == sites.size() && site->outer->outer &&
        site->outer->outer->statement->kind == code::StatementKind::Block)
        site = site->outer;
    const Site* declaration = array_->declaration();
    Texts statements = isSdkRecord(array_->recordType())
                           ? declareRanges(element, *site, !declaration || array_->object().storage != Storage::Local)
                           : Texts();
    const IndexUse* subscript = array_->subscriptOf(neighbour);
    const bool isCounted = subscript && !enumeratorOf(subscript->index, signature_.unit()) &&
                           uncast(*subscript->expression->right).kind != ExpressionKind::Literal;
    const bool isEnumerated = subscript && array_->enumeration() && !isCounted;
    const std::string index = isEnumerated ? enumeratedIndex(slot, *subscript->expression->right,
                                                             enumeratorFor(element, std::exchange(remark, {})))
                                           : std::to_string(slot);
    if (!isSdkRecord(array_->recordType()) || (!subscript && !array_->object().name))
        statements = cloneSibling(element, isCounted ? edits_.textOf(subscript->expression->right->tokens) : index);
    else if (!subscript)
        statements = statements + appending(element);
    else if (isCounted)
        statements =
            statements + counting(element, *subscript->expression, isLast ? sites : std::vector<const Site*>());
    else
        statements =
            statements + statementsFor(element, style_,
                                       formatted("{}[{}]", edits_.textOf(subscript->expression->left->tokens), index),
                                       ranges_);
    if (!remark.empty())
        statements.back() += formatted(" // {}", remark);
    edits_.insertStatements(straightLine(*site, signature_.unit()), isLast, statements);
}

/// A lone variable becomes an array of two.
void ListWriter::makeArray(size_t slot, const Element& element) {
    const code::Declaration& variable = *array_->object().declaration;
    const std::vector<const PpToken*> uses = array_->mentions();
    const Origin* pointer = signature_.useOf(list_.pointer);
    for (const PpToken* token : uses) {
        const bool isThePointer =
            pointer && pointer->expression && token[-1].is("&") && pointer->expression->tokens.data() == token - 1;
        edits_.replace(isThePointer ? code::Tokens(token - 1, 2) : code::Tokens(token, 1),
                       isThePointer ? std::string(token->text) : formatted("{}[{}]", token->text, 1 - slot));
    }
    const Site& declaration = *array_->declaration();
    const Texts ranges = declareRanges(element, declaration, variable.has("static"));
    edits_.insertStatements(straightLine(declaration, signature_.unit()), false, ranges);
    const Expression* initializer = variable.initializer;
    if (initializer && (initializer->kind != ExpressionKind::List ||
                        (!initializer->list.empty() && initializer->list.front()->kind != ExpressionKind::Literal))) {
        const bool isBare = initializer->kind == ExpressionKind::Call && !initializer->left;
        Texts items{(isBare ? edits_.textOf(variable.type->tokens) : "") + edits_.textOf(initializer->tokens)};
        items.insert(items.begin() + static_cast<ptrdiff_t>(slot), initializerFor(element, style_, ranges_));
        if (variable.type->token->text == "auto")
            edits_.replace(variable.type->tokens, std::string(array_->recordType().name));
        edits_.replace(code::Tokens(variable.name, std::to_address(initializer->tokens.end())),
                       formatted("{}[] = {{{}}}", variable.text(), joined(items, ", ")));
        return;
    }
    edits_.replace({variable.name, 1}, formatted("{}[2]", variable.text()));
    const Site* last = array_->lastWriteTo(array_->slot(0));
    edits_.insertStatements(straightLine(last ? *last : declaration, signature_.unit()), true,
                            statementsFor(element, style_, formatted("{}[{}]", variable.text(), slot), ranges_));
}

void ListWriter::insert(size_t index, const Element& element, std::string_view remark) {
    if (!array_)
        return startList(element);
    const size_t slot = array_->first() + index;
    const Expression* initializer = array_->initializer();
    if (array_->isLoneVariable()) {
        makeArray(slot, element);
    } else if (initializer) {
        const Site* declaration = array_->declaration();
        if (!element.ranges.empty() && !declaration)
            throw Refusal("the parameters are declared outside a function, so a table's ranges have no place beside "
                          "them; add it in the text");
        if (!element.ranges.empty())
            edits_.insertStatements(straightLine(*declaration, signature_.unit()), false,
                                    declareRanges(element, *declaration, array_->object().storage != Storage::Local));
        if (array_->enumeration())
            array_->insertEnumerator(slot, enumeratorFor(element, remark));
        edits_.insertItem(itemsOf(*initializer), slot, initializerFor(element, style_, ranges_), remark);
    } else {
        insertStatements(slot, element, remark);
    }
    array_->renumber([&](size_t other) { return other >= slot ? std::optional(other + 1) : std::nullopt; });
    array_->resize(1);
    values_.adjust(list_.count, 1);
}

void ListWriter::replace(size_t index, const Element& element) {
    const size_t slot = array_->first() + index;
    const std::vector<const code::Statement*> old = statementsOf(slot);
    const std::vector<const Site*> sites = array_->statementsOf(array_->slot(slot));
    const Expression* initializer = array_->initializer();
    const Site* site = initializer || sites.empty() ? array_->declaration() : sites.back();
    if (!site || (sites.empty() && !initializer))
        throw Refusal("no statement sets this element alone; change it in the text");
    Texts statements = isSdkRecord(array_->recordType())
                           ? declareRanges(element, *site, array_->object().storage != Storage::Local)
                           : Texts();
    const IndexUse* subscript = array_->subscriptOf(slot);
    if (initializer)
        edits_.replace(itemsOf(*initializer)[slot], initializerFor(element, style_, ranges_));
    else if (!isSdkRecord(array_->recordType()))
        statements = cloneSibling(element, subscript ? edits_.textOf(subscript->expression->right->tokens) : "");
    else
        statements =
            statements + statementsFor(element, style_,
                                       subscript && style_.hasHelpers ? edits_.textOf(subscript->expression->tokens)
                                                                      : array_->nameOf(array_->slot(slot)),
                                       ranges_);
    for (const code::Statement* statement : std::span(old).first(old.size() - (initializer ? 0 : 1)))
        edits_.removeStatement(*statement);
    if (initializer)
        edits_.insertStatements(straightLine(*site, signature_.unit()), false, statements);
    else
        edits_.replaceStatement(*old.back(), statements);
    removeRangesOf(list_.items[index]);
}

} // namespace rootsig::cpp

#include "core/text/item_list.h"

#include <algorithm>

namespace rootsig {

size_t ItemList::indexFrom(size_t offset) const {
    return static_cast<size_t>(
        std::ranges::lower_bound(items, offset, {}, [](const ItemSyntax& item) { return item.span.begin; }) -
        items.begin());
}

ItemList rootList(const ParsedSignature& parsed) {
    return {{parsed.syntax.begin(), parsed.syntax.end()}, 0, ',', true};
}

ItemList innerList(const ElementSyntax& node) {
    ItemList list{{node.arguments.begin(), node.arguments.end()}, node.inside ? node.inside->begin : node.span.end};
    list.items.insert(list.items.end(), node.ranges.begin(), node.ranges.end());
    std::ranges::sort(list.items, {}, &ItemSyntax::span);
    return list;
}

ItemList flagList(const SignatureText& source, const ArgumentSyntax& argument) {
    const size_t base = argument.value.begin;
    ItemList list{{}, base, '|'};
    for (const Token& token : tokenize(argument.value.of(source.text), source.host).tokens) {
        const bool continues = !list.items.empty() && !list.items.back().comma;
        if (token.kind == TokenKind::End)
            break;
        if (!continues)
            list.items.push_back({{base + token.begin, base + token.end}});
        else if (token.kind == TokenKind::Bar)
            list.items.back().comma = base + token.begin;
        else
            list.items.back().span.end = base + token.end;
    }
    return list;
}

} // namespace rootsig

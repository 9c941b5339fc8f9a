#include "core/text/formatter.h"

#include "core/base/strings.h"
#include "core/text/item_list.h"

namespace rootsig {
namespace {

class Tidier {
public:
    Tidier(const SignatureText& source, const std::vector<PlacedComment>& comments)
        : source_(source), comments_(comments) {}

    Outline root(const ParsedSignature& parsed) {
        Outline root;
        for (size_t index = 0; index < parsed.syntax.size(); ++index)
            addElement(root, parsed.model.elements[index], parsed.syntax[index]);
        root.beforeClosing = takeComments(root, source_.text.size());
        while (!root.beforeClosing.empty() && root.beforeClosing.back().empty())
            root.beforeClosing.pop_back();
        return root;
    }

private:
    /// Attaches the comments up to `offset` to the parent's last item, and returns those on lines of their own.
    std::vector<std::string> takeComments(Outline& parent, size_t offset) {
        std::vector<std::string> ownLines;
        for (; next_ < comments_.size() && comments_[next_].offset <= offset; ++next_) {
            const PlacedComment& comment = comments_[next_];
            std::string& slot = parent.items.empty() ? parent.afterOpening : parent.items.back().beside;
            const bool atStart = parent.items.empty() && ownLines.empty();
            if (comment.text.empty()) {
                if (!parent.bracketed && !atStart && (ownLines.empty() || !ownLines.back().empty()))
                    ownLines.emplace_back();
            } else if (comment.startsLine || !ownLines.empty() || (atStart && !parent.bracketed) ||
                       asBlockComment(slot) != slot) {
                ownLines.push_back(comment.text);
            } else {
                slot += (slot.empty() ? "" : " ") + comment.text;
            }
        }
        return ownLines;
    }

    void addArgument(Outline& parent, Field field, Span span) {
        Outline argument;
        argument.above = takeComments(parent, span.begin);
        const std::string_view text = span.of(source_.text);
        for (const Token& token : tokenize(text, source_.host).tokens) {
            const std::string_view word = token.span().of(text);
            if (token.kind == TokenKind::Equals || token.kind == TokenKind::Bar)
                argument.text.append(" ").append(word).append(" ");
            else if (const Keyword* keyword = findKeyword(field, word))
                argument.text += keyword->name;
            else
                argument.text += equalsIgnoringCase(word, specOf(field).keyword) ? specOf(field).keyword : word;
        }
        parent.items.push_back(std::move(argument));
    }

    void addElement(Outline& parent, const Element& element, const ElementSyntax& node) {
        Outline outline{std::string(specOf(element.kind).keyword), true};
        outline.above = takeComments(parent, node.span.begin);
        outline.barred = element.kind == ElementKind::RootFlags;
        auto argument = node.arguments.begin();
        const auto addArgumentsBefore = [&](size_t offset) {
            for (; argument != node.arguments.end() && argument->span.begin < offset; ++argument) {
                if (!outline.barred)
                    addArgument(outline, argument->field, argument->span);
                else
                    for (const ItemSyntax& flag : flagList(source_, *argument).items)
                        addArgument(outline, argument->field, flag.span);
            }
        };
        for (size_t index = 0; index < node.ranges.size(); ++index) {
            addArgumentsBefore(node.ranges[index].span.begin);
            addElement(outline, element.ranges[index], node.ranges[index]);
        }
        addArgumentsBefore(node.span.end);
        outline.beforeClosing = takeComments(outline, node.span.end - 1);
        parent.items.push_back(std::move(outline));
    }

    const SignatureText& source_;
    const std::vector<PlacedComment>& comments_;
    size_t next_ = 0;
};

} // namespace

void collectComments(std::string_view text, Span between, std::optional<size_t> offset,
                     std::vector<PlacedComment>& comments) {
    bool lineIsEmpty = between.begin == 0;
    for (size_t at = between.begin; at < between.end;) {
        if (const size_t end = skipComment(text, at); end != at) {
            comments.push_back({offset.value_or(at), std::string(trimmed(text.substr(at, end - at))), lineIsEmpty});
            lineIsEmpty = false;
            at = end;
        } else if (isLineBreak(text[at])) {
            if (lineIsEmpty)
                comments.push_back({offset.value_or(at), "", true});
            lineIsEmpty = true;
            at = afterLineBreak(text, at);
        } else {
            lineIsEmpty &= isBlank(text[at]) || text[at] == '\\';
            ++at;
        }
    }
}

std::vector<Line> tidyLines(const SignatureText& source, const ParsedSignature& parsed,
                            const std::vector<PlacedComment>& comments) {
    return layOut(Tidier(source, comments).root(parsed));
}

} // namespace rootsig

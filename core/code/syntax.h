#pragma once

#include "core/preprocessor/pp_lexer.h"

#include <span>

/// The syntax that the languages of the C family share. Nodes point into the tokens, and belong to their `Parser`.
namespace rootsig::code {

using Tokens = std::span<const PpToken>;

struct Declaration;

/// Types are expressions too, since only look-up can tell many of them apart.
enum class ExpressionKind : uint8_t {
    Literal,
    /// Of a value or a type. `left` is the scope before "::", and `list` the template arguments.
    Name,
    /// `left` . `right`. A designator has no `left`.
    Member,
    /// `left` [ `right` ]. Also an array type, whose `right` may be null, and a designator, which has no `left`.
    Index,
    /// `left` ( `list` ), or with braces. A variable's initializer has no `left`.
    Call,
    Prefix,
    Postfix,
    Binary,
    Assignment,
    /// `list` holds the three operands.
    Conditional,
    /// ( `left` [ `list` ] ) `right`
    Cast,
    /// { `list` }
    List,

    // Only in C and C++.
    /// The type that its `tokens` spell, such as "unsigned long".
    Fundamental,
    /// `left` with *, &, &&, const, or a word such as `struct`. With no `left`, of the declaration's `inlineType`, or
    /// of a function.
    Modified,
    /// new `left`, initialized by `right`, which is a `Call` or null.
    New,
    /// `list` holds the captures.
    Lambda,
};

struct Expression {
    ExpressionKind kind = ExpressionKind::Literal;
    /// The literal, the name or the operator.
    const PpToken* token = nullptr;
    const Expression* left = nullptr;
    const Expression* right = nullptr;
    std::vector<const Expression*> list = {};
    /// A lambda's.
    const Declaration* function = nullptr;
    /// All of it, without the round brackets around it.
    Tokens tokens = {};
};

/// An attribute in brackets, or what follows a colon after a name: a semantic, `register(...)`, `packoffset(...)`.
struct Annotation {
    const PpToken* word = nullptr;
    /// Between the round brackets.
    Tokens arguments = {};
};

enum class DeclarationKind : uint8_t {
    Variable,
    Function,
    /// Its `type` is its first base.
    Record,
    Enumeration,
    Alias,
    Namespace,
    /// Its `type` names the namespace.
    UsingNamespace,
    /// A named block of variables, as HLSL's cbuffer is. Its keyword is among the qualifiers.
    Block,
};

struct Declaration {
    DeclarationKind kind = DeclarationKind::Variable;
    /// Null if it has none.
    const PpToken* name = nullptr;
    /// What stands before "::" in the name.
    const Expression* scope = nullptr;
    /// Null for a template's type parameter.
    const Expression* type = nullptr;
    /// A record or enumeration that is defined in the place of the type.
    const Declaration* inlineType = nullptr;
    std::vector<std::string_view> qualifiers = {};
    std::vector<Annotation> attributes = {};
    std::vector<Annotation> annotations = {};
    /// Null where the size is left out.
    std::vector<const Expression*> dimensions = {};
    const Expression* initializer = nullptr;
    /// Also a function's parameters, and an enumeration's values.
    std::vector<const Declaration*> members = {};
    std::vector<const Declaration*> templateParameters = {};
    /// For a specialization, the arguments after its name.
    std::vector<const Expression*> specializes = {};
    /// A function's, with its braces. Most are never called, so see `Parser::bodyOf`.
    Tokens body = {};
    /// From the first attribute to the end of the name's annotations.
    Tokens head = {};
    /// A record's bases, or the calls by which a constructor initializes bases and members.
    std::vector<const Expression*> bases = {};
    const Expression* bitWidth = nullptr;
    const Expression* alignment = nullptr;
    /// A record or an enumeration, some of whose members could not be read.
    bool isDamaged = false;

    std::string_view text() const { return name ? name->text : std::string_view(); }
    bool has(std::string_view qualifier) const { return std::ranges::count(qualifiers, qualifier) != 0; }
    /// In any letter case; null if there is none.
    const Annotation* attribute(std::string_view word) const;
};

using Declarations = std::vector<const Declaration*>;

enum class StatementKind : uint8_t {
    Block,
    Declaration,
    Expression,
    /// The children are the branches.
    If,
    /// Also a `while`. The children are the body, and then what initializes it.
    For,
    Do,
    /// The children are those of its block.
    Switch,
    /// With no value, `default`.
    Case,
    Return,
    Break,
    Continue,
    /// The one declaration takes each item of `value`; the child is the body.
    RangeFor,
    /// The `value` of these two is the label's name.
    Goto,
    Label,
    /// It could not be read; only its tokens are known.
    Unknown,
};

struct Statement {
    StatementKind kind = StatementKind::Block;
    /// The condition, the result or the label.
    const Expression* value = nullptr;
    const Expression* step = nullptr;
    std::vector<const Statement*> children = {};
    Declarations declarations = {};
    Tokens tokens = {};
};

} // namespace rootsig::code

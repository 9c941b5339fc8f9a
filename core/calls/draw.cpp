#include "core/calls/draw.h"

#include "core/base/format.h"
#include "core/calls/draw_follower.h"
#include "core/calls/draw_library.h"

namespace rootsig {
namespace {

using namespace cpp;

/// The evaluator runs only functions.
constexpr std::string_view opening = "void __draw() {\n";
constexpr std::string_view closing = "\n}";

bool isAnyWord(std::string_view /*word*/) {
    return true;
}

/// Runs the calls, and reports the statements that cannot be read.
class Runner : public DrawFollower {
public:
    Runner(Unit& unit, const Signature& signature, Shaders shaders, std::function<Place(const Place&)> placeIn)
        : DrawFollower(unit, signature, shaders, std::move(placeIn)), unit_(unit) {}

    void run() {
        Evaluator& evaluator = unit_.evaluator();
        const code::Tokens tokens = unit_.tokens();
        Symbol* function = evaluator.program().find("__draw", evaluator.program().globals());
        if (tokens.back().end != unit_.main()->content().size())
            return refuse(tokens.last(1), Rule::UnterminatedComment, "a comment or an #if after this is never closed");
        if (const PpToken* stray = unmatchedBrace(tokens.subspan(std::min<size_t>(5, tokens.size()))))
            return refuse({stray, 1}, Rule::MissingBracket, formatted("this {} has no partner", inQuotes(stray->text)));
        if (!function || function->declaration->body.empty())
            return refuse({}, Rule::UnexpectedToken, "the calls cannot be read as C++");
        findUnreadable(evaluator.program().parser.bodyOf(*function->declaration));
        const Setting observing(evaluator.observer, this);
        try {
            evaluator.run(*function);
        } catch (const OutOfSteps&) {
            refuse(evaluator.lastSiteOfRoot() ? evaluator.lastSiteOfRoot()->statement->tokens : code::Tokens(),
                   Rule::InputLimit,
                   formatted("the calls pass the limit of {} steps, or run too long, so the rest is not followed",
                             mostDrawSteps));
        }
    }

    void lostTrack() override { refuseStatement(*unit_.evaluator().site()->statement); }

private:
    /// The last token is the function's own brace.
    static const PpToken* unmatchedBrace(code::Tokens tokens) {
        std::vector<const PpToken*> open;
        for (const PpToken& token : tokens.first(tokens.empty() ? 0 : tokens.size() - 1)) {
            if (token.is("{"))
                open.push_back(&token);
            else if (token.is("}") && open.empty())
                return &token;
            else if (token.is("}"))
                open.pop_back();
        }
        return open.empty() ? nullptr : open.back();
    }

    void refuseStatement(const code::Statement& statement) {
        refuse(statement.tokens, Rule::UnexpectedToken, "this statement cannot be read, so it is left out");
    }

    void findUnreadable(const code::Statement& statement) {
        if (statement.kind == code::StatementKind::Unknown || statement.kind == code::StatementKind::Goto)
            refuseStatement(statement);
        else if (statement.kind == code::StatementKind::Expression)
            findLostEffect(*statement.value);
        for (const code::Declaration* declaration : statement.declarations)
            declared_.insert(declaration->text());
        // A loop has what declares its counter after its body.
        if (statement.kind == code::StatementKind::For && statement.children.size() > 1)
            findUnreadable(*statement.children[1]);
        for (const code::Statement* child :
             std::span(statement.children)
                 .first(statement.kind == code::StatementKind::For ? 1 : statement.children.size()))
            findUnreadable(*child);
    }

    /// The evaluator takes any undeclared name for something outside, so a misspelt one would go unnoticed.
    void findLostEffect(const code::Expression& statement) {
        using enum code::ExpressionKind;
        const code::Expression* target = &statement;
        while (target->kind != Name && target->kind != Call && target->left)
            target = target->left;
        if (statement.kind != Call && target->kind == Name && !declared_.contains(target->token->text))
            refuse(target->tokens, Rule::RunTimeValue,
                   formatted("{} is not declared, so this statement does nothing", inQuotes(target->token->text)));
    }

    Unit& unit_;
    std::set<std::string_view> declared_;
};

} // namespace

std::vector<const DrawStep*> Draw::launches() const {
    std::vector<const DrawStep*> found;
    for (const DrawStep& step : steps)
        if (step.launches)
            found.push_back(&step);
    return found;
}

Result<void> canBeDrawn(const Signature& signature) {
    if (isLocal(signature))
        return failure("a local signature takes its arguments from a shader record, not from calls");
    if (signature.hasUnknowns())
        return failure("some of the signature's values are unknown");
    if (dwordCost(signature) > maxRootDwords ||
        std::ranges::count_if(signature.elements, isParameter, &Element::kind) > maxRootDwords)
        return failure("the signature is too large for Direct3D 12 to create");
    return {};
}

Draw runDraw(const Signature& signature, Shaders shaders, const SourcePtr& calls) {
    const SourcePtr whole = makeSource("calls.cpp", formatted("{}{}{}", opening, calls->content(), closing));
    const auto placeIn = [&](const Place& place) {
        const auto offsetOf = [&](size_t offset) {
            return std::min(std::max(offset, opening.size()) - opening.size(), calls->content().size());
        };
        return Place{calls, place.file == whole ? Span{offsetOf(place.span.begin), offsetOf(place.span.end)} : Span()};
    };
    Draw refused;
    try {
        if (const Result<void> possible = canBeDrawn(signature); !possible) {
            refused.problems.add({Rule::RunTimeValue, Severity::Error, {calls, {}}, possible.error()});
            return refused;
        }
        Unit unit({whole, {}, std::make_shared<IncludeCache>()}, drawLibrary(), isAnyWord);
        Runner runner(unit, signature, shaders, placeIn);
        runner.run();
        Draw draw = std::move(runner).finish();
        for (const Diagnostic& problem : unit.diagnostics())
            draw.problems.add({problem.rule, problem.severity, placeIn(problem.place), problem.message});
        return draw;
    } catch (const LimitReached& limit) {
        refused.problems.add(Rule::InputLimit, placeIn(limit.place), limit.what());
    } catch (const OutOfSteps&) {
        refused.problems.add(Rule::InputLimit, {calls, {}}, "reading the calls passes a limit on steps or depth");
    }
    return refused;
}

} // namespace rootsig

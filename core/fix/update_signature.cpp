#include "core/fix/update_signature.h"

#include "core/base/format.h"
#include "core/base/limits.h"
#include "core/base/strings.h"
#include "core/fit/fit.h"
#include "core/fix/gesture_builder.h"
#include "core/model/describe.h"
#include "core/model/unknowns.h"
#include "core/rules/validate.h"

#include <numeric>

namespace rootsig {
namespace {

bool breaksShader(const Finding& finding) {
    return specOf(finding.rule).severity == Severity::Error;
}

/// The other fixes change how a parameter is set, or what it gives.
bool onlyAdds(const Action& fix) {
    constexpr std::string_view ids[]{"extend-range",  "add-parameter", "show-to-all",
                                     "add-constants", "add-root-flag", "remove-root-flag"};
    return std::ranges::count(ids, fix.id) != 0;
}

/// In the order of registers, so that neighbours come to share a range.
std::vector<const Finding*> misfitsOf(const Fit& fit) {
    std::vector<const Finding*> misfits;
    for (const FitRow& row : fit.rows)
        for (const Feed& feed : row.feeds)
            if (feed.finding)
                misfits.push_back(&fit.findings[*feed.finding]);
    for (const Finding& finding : fit.findings)
        misfits.push_back(&finding);
    return misfits;
}

class Updater {
public:
    Updater(const Analysis& analysis, const FoundSignature& found)
        : found_(found), old_(found.model()), oldFindings_(validate(old_)), signature_(old_), fit_(*found.fit),
          positions_(old_.elements.size()),
          servesLibrary_(std::ranges::count(fit_.shaders, Stage::Library, &Shader::stage) != 0) {
        std::iota(positions_.begin(), positions_.end(), 0);
        for (const FoundSignature& partner : analysis.options.partners)
            if (isLocal(partner.model()) != isLocal(old_))
                partners_.push_back({&partner.model(), partner.subobjectName()});
    }

    Result<Action> run() && {
        for (size_t round = 0; round < limits::diagnostics && mendOne(); ++round)
            fit_ = checkFit(signature_, found_.fit->shaders, found_.subobjectName(), partners_);
        setFields();
        insertElements();
        const auto left = std::ranges::find_if(fit_.findings, breaksShader);
        if (action_.gesture.steps.empty())
            return failure("adding to the signature cannot mend this: " + left->message);
        if (isCostKnown(old_) && dwordCost(signature_) != dwordCost(old_))
            action_.consequences.push_back(
                formatted("Cost: {} -> {}.", dwordCost(old_), counted(dwordCost(signature_), "DWORD")));
        for (const Finding& finding : fit_.findings)
            if (breaksShader(finding))
                action_.consequences.push_back(formatted("Not mended: {}.", finding.message));
        return std::move(action_);
    }

private:
    bool mendOne() {
        for (const Finding* misfit : misfitsOf(fit_)) {
            // It may be meant for a local signature of the application's, which must not overlap this one.
            if (!breaksShader(*misfit) || (misfit->isUncertain && servesLibrary_))
                continue;
            if (std::ranges::any_of(misfit->fixes, [&](const Action& fix) { return onlyAdds(fix) && take(fix); }))
                return true;
        }
        return false;
    }

    bool take(const Action& fix) {
        GestureBuilder builder(signature_);
        std::vector<size_t> positions = positions_;
        for (const Step& step : fix.gesture.steps) {
            builder.add(step);
            if (const auto* insert = std::get_if<step::Insert>(&step))
                for (size_t& position : positions)
                    position += position >= insert->at.element ? insert->elements.size() : 0;
        }
        const Signature& next = builder.signature();
        if (next == signature_ || !keepsOffsets(next, positions) || findAddedError(oldFindings_, validate(next)))
            return false;
        signature_ = next;
        positions_ = std::move(positions);
        return true;
    }

    bool keepsOffsets(const Signature& next, const std::vector<size_t>& positions) const {
        const std::vector<uint64_t> record = shaderRecordOf(old_).offsets;
        if (isLocal(old_) && !std::equal(record.begin(), record.end(), shaderRecordOf(next).offsets.begin()))
            return false;
        for (size_t index = 0; index < positions.size(); ++index) {
            const Element& was = old_.elements[index];
            const Element& is = next.elements[positions[index]];
            const auto registerOf = [](const Element& range) { return range.get(Field::Register); };
            if (!std::ranges::equal(slotsOf(was), slotsOf(is), {}, &Slots::first, &Slots::first) ||
                !std::ranges::equal(was.ranges, is.ranges, {}, registerOf, registerOf))
                return false;
        }
        return true;
    }

    void setFields() {
        const std::vector<size_t> indices = parameterIndices(old_);
        std::vector<step::FieldChange> changes;
        forEachNode(old_.elements, [&](const Element& was, const ElementPath& path) {
            const Element& is = signature_.at({positions_[path.element], path.range});
            for (const Field field : specOf(was.kind).fields) {
                if (was.written(field) == is.written(field))
                    continue;
                changes.push_back({path, field, is.written(field)});
                action_.consequences.push_back(
                    formatted("{}: change {} from {} to {}.",
                              isParameter(old_.at(path.root()).kind)
                                  ? formatted("Parameter {}, {}", indices[path.element], describeElement(old_, path))
                                  : std::string(specOf(was.kind).label),
                              field == Field::RootFlags ? "them" : lowercased(specOf(field).label),
                              describeValue(field, was.get(field)), describeValue(field, is.get(field))));
            }
        });
        action_.gesture.steps = stepsSetting(changes);
    }

    std::vector<std::string> variablesFedBy(size_t element) const {
        const auto isFed = [&](const Feed& feed) {
            return feed.state == FeedState::Fed && feed.element && feed.element->element == element;
        };
        std::vector<std::string> names;
        for (const FitRow& row : fit_.rows)
            if (!row.resource.name.empty() && std::ranges::any_of(row.feeds, isFed))
                names.push_back(row.resource.name);
        return names;
    }

    void insertElements() {
        const std::vector<size_t> indices = parameterIndices(signature_);
        for (size_t index = 0; index < signature_.elements.size(); ++index) {
            if (std::ranges::binary_search(positions_, index))
                continue;
            const Element& element = signature_.elements[index];
            step::Insert insert{{index}, {element}};
            const std::vector<std::string> names = variablesFedBy(index);
            if (!names.empty())
                insert.remarks[{0}] = joined(names, ", ");
            action_.gesture.steps.emplace_back(std::move(insert));
            action_.gesture.selection = ElementPath{index};
            action_.consequences.push_back(
                isParameter(element.kind)
                    ? formatted("Add parameter {}, {}{}.", indices[index],
                                element.ranges.empty() ? "a " + describeElement(signature_, {index})
                                                       : "a table with the " + describeElement(signature_, {index, 0}),
                                names.empty() ? "" : ", for " + listed(names, "and"))
                    : formatted("Add {}.", describeValue(Field::RootFlags, element.get(Field::RootFlags))));
        }
    }

    const FoundSignature& found_;
    const Signature& old_;
    Findings oldFindings_;
    Signature signature_;
    Fit fit_;
    /// Where each element of `old_` now stands.
    std::vector<size_t> positions_;
    bool servesLibrary_;
    std::vector<GivenSignature> partners_;
    Action action_{"update-signature", "Update the signature for its shaders", {}};
};

} // namespace

bool isOutOfDate(const FoundSignature& found) {
    return found.fit && found.frontEnd->isEditable() && std::ranges::any_of(found.fit->findings, breaksShader);
}

Result<Action> updateSignature(const Analysis& analysis, const FoundSignature& found) {
    if (!found.wellFormed)
        return failure("the signature has syntax errors; mend them first");
    if (!found.fit)
        return failure("the signature has no shaders here; open one that uses it, or attach some");
    if (std::ranges::none_of(found.fit->findings, breaksShader))
        return failure("the signature already binds all that its shaders use");
    return Updater(analysis, found).run();
}

} // namespace rootsig

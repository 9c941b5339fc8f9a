#include "tests/support/generators.h"

#include "core/edit/gestures.h"
#include "core/edit/group_gestures.h"
#include "core/model/free_registers.h"
#include "core/rules/validate.h"
#include "core/text/spelling.h"

#include <QTest>

#include <bit>

namespace rootsig::test {
namespace {

uint32_t anyValue(Dice& dice, Field field) {
    const FieldSpec& spec = specOf(field);
    constexpr float floats[]{0.0F,
                             -0.0F,
                             0.1F,
                             15.99F,
                             -16.0F,
                             1e-45F,
                             16777216.0F,
                             std::numeric_limits<float>::max(),
                             std::numeric_limits<float>::infinity()};
    switch (spec.type) {
    case ValueType::Float: return dice.oneIn(2) ? dice.bits() : std::bit_cast<uint32_t>(dice.pick(floats));
    case ValueType::Choice: return dice.pick(spec.keywords).value;
    case ValueType::Flags: return dice.oneIn(6) ? 0 : dice.pick(spec.keywords).value | dice.pick(spec.keywords).value;
    case ValueType::Register:
    case ValueType::Integer: break;
    }
    return dice.oneIn(12) ? unbounded : static_cast<uint32_t>(dice.below(9));
}

Element randomElement(Dice& dice, ElementKind kind, Dialect dialect, bool exotic) {
    Element element(kind);
    for (const Field field : specOf(kind).fields)
        if (specOf(field).since <= dialect.version &&
            (specOf(field).keyword.empty() || specOf(field).required || dice.oneIn(3)))
            element.set(field, randomValue(dice, kind, field, dialect.compiler, exotic));
    const bool samplers = dice.oneIn(4);
    for (size_t count = kind == ElementKind::Table ? 1 + dice.below(3) : 0; count > 0; --count)
        element.ranges.push_back(randomElement(
            dice, samplers ? ElementKind::SamplerRange : dice.pick(rangeSpecs().first(3)).kind, dialect, exotic));
    return element;
}

bool isValid(const Signature& signature, bool exotic) {
    return std::ranges::none_of(validate(signature), [&](const Finding& finding) {
        return specOf(finding.rule).severity == Severity::Error && !(exotic && finding.rule == Rule::ReservedSpace);
    });
}

} // namespace

void forSeeds(uint32_t count, const std::function<void(Dice&)>& property) {
    for (uint32_t seed = 1; seed <= count; ++seed) {
        Dice dice(seed);
        property(dice);
        if (QTest::currentTestFailed())
            QFAIL(qPrintable(QString("with seed %1").arg(seed)));
    }
}

uint32_t randomValue(Dice& dice, ElementKind kind, Field field, Compiler compiler, bool exotic) {
    for (;;) {
        const uint32_t value = anyValue(dice, field);
        Findings findings;
        checkValues(Element(kind).set(field, value), {}, Version::V1_2, findings);
        if ((findings.empty() || field == Field::Space) && (exotic || isSpellable(field, value, compiler)))
            return value;
    }
}

Signature randomSignature(Dice& dice, bool exotic) {
    Signature signature;
    signature.dialect.version = dice.pick(allVersions);
    signature.dialect.compiler = signature.dialect.version == Version::V1_2 ? Compiler::Clang : dice.pick(allCompilers);
    for (size_t count = 1 + dice.below(9); count > 0 || signature.elements.empty(); count -= count > 0 ? 1 : 0) {
        Element element = randomElement(dice, dice.pick(rootLevelSpecs()).kind, signature.dialect, exotic);
        if (element.kind == ElementKind::RootFlags && signature.rootFlagsIndex())
            continue;
        FreeRegisters(signature).place(element);
        signature.elements.push_back(element);
        if (!isValid(signature, exotic))
            signature.elements.pop_back();
    }
    return signature;
}

ElementPath randomPath(Dice& dice, const Signature& signature) {
    std::vector<ElementPath> paths;
    forEachNode(signature.elements, [&](const Element&, const ElementPath& path) { paths.push_back(path); });
    return dice.pick(paths);
}

std::string garbled(Dice& dice, std::string bytes) {
    constexpr char telling[]{'\0', '\xff', '\x7f', '(', ')', ',', '"', '\\', '\n',
                             '#',  '!',    '{',    '}', '|', '=', '0', '/',  '*'};
    for (size_t count = 1 + dice.below(4); count > 0 && !bytes.empty(); --count) {
        const size_t at = dice.below(bytes.size());
        switch (dice.below(5)) {
        case 0: bytes.erase(at, 1 + dice.below(8)); break;
        case 1: bytes.insert(at, bytes.substr(dice.below(bytes.size()), dice.below(24))); break;
        case 2: bytes[at] = static_cast<char>(dice.bits()); break;
        default: bytes[at] = dice.pick(telling); break;
        }
    }
    return bytes;
}

Result<Gesture> randomGesture(Dice& dice, const FoundSignature& found) {
    const Signature& signature = found.model();
    const ElementPath path = randomPath(dice, signature);
    const Element& element = signature.at(path);
    switch (dice.below(9)) {
    case 0: return gesture::add(signature, path, dice.pick(dice.oneIn(3) ? rangeSpecs() : rootLevelSpecs()).kind);
    case 1: return gesture::duplicate(signature, path);
    case 2:
        if (siblingsAt(signature.elements, path).size() == 1)
            return failure("the list would be empty");
        return gesture::remove(signature, path);
    case 3: return gesture::shift(signature, path, dice.oneIn(2));
    case 4: return gesture::move(signature, path, randomPath(dice, signature));
    case 5: return gesture::paste(signature, path, group::copy(found, {randomPath(dice, signature)}).value_or(""));
    case 6: return Gesture{{step::SetRemark{path, dice.oneIn(3) ? "" : "named"}}};
    default: break;
    }
    const Field field = dice.pick(specOf(element.kind).fields);
    if (specOf(field).since > signature.dialect.version)
        return failure("the version lacks the field");
    if (!specOf(field).required && field != Field::RootFlags && dice.oneIn(3))
        return gesture::setField(path, field, std::nullopt);
    const uint32_t flag = specOf(field).type == ValueType::Flags ? specOf(field).keywords[dice.below(2)].value : 0;
    return gesture::setField(path, field,
                             flag != 0 && dice.oneIn(2)
                                 ? element.get(field) ^ flag
                                 : randomValue(dice, element.kind, field, signature.dialect.compiler));
}

} // namespace rootsig::test

#pragma once

#include "core/base/result.h"

#include <bitset>
#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

namespace rootsig {

enum class Severity : uint8_t { Error, Warning, Note };

enum class Rule : uint8_t {
    // Language
    UnexpectedToken,
    MissingComma,
    MissingBracket,
    UnknownKeyword,
    MisplacedElement,
    DuplicateField,
    DuplicateRootFlags,
    MissingField,
    RegisterLetter,
    InvalidNumber,
    UnterminatedComment,
    DialectComment,
    RawValue,
    // Compilers
    CompilerVersion,
    CompilerSpelling,
    CompilerValue,
    NumberSpelling,
    TrailingComma,
    EmptyList,
    StringWhitespace,
    CompilersDiffer,
    RefusedAttribute,
    // Direct3D 12
    ValueRange,
    UnknownValue,
    FlagsVersion,
    FlagConflict,
    ReservedSpace,
    RegisterOverlap,
    RegisterOverflow,
    OffsetOverflow,
    AppendAfterUnbounded,
    MixedTable,
    TableAliasing,
    RootSize,
    DeniedStage,
    ComparisonFilter,
    BorderColor,
    NonNormalizedSampler,
    StaticSamplerLimit,
    TierLimit,
    LocalFlags,
    LocalVisibility,
    LocalSize,
    LocalSamplerConflict,
    // Files
    UnknownFormat,
    DamagedBlob,
    WrongDigest,
    MetadataSyntax,
    MetadataOperand,
    NotAString,
    UnterminatedString,
    StrandedLiteral,
    Preprocessor,
    BrokenDirective,
    MissingInclude,
    UncertainBranch,
    NoSignature,
    InputLimit,
    ProjectSettings,
    RunTimeValue,
    UnsetField,
    TwinDrift,
    RefusedLesson,
    // Shaders
    UnreadableShader,
    UncheckedShader,
    UnboundResource,
    PartlyBound,
    WrongVisibility,
    DeniedShader,
    RootDescriptorKind,
    RootDescriptorDimensions,
    ConstantsOverread,
    ConstantsSize,
    ConstantsIndexed,
    ComparisonSampler,
    InputLayoutFlag,
    HeapFlag,
    EmbeddedMismatch,
    LocalOverlap,
    HitGroupSignatures,
    StaleShader,
    WrongAssociation,
    UnallocatedResource,
    UnusedParameter,
    WideVisibility,
    // Calls
    RootIndex,
    WrongSetter,
    ConstantsOverrun,
    WrongBindPoint,
    CallOrder,
    UnsetArgument,
    CommandSignature,
    UnwrittenSlot,
    WrongDescriptor,
    TableOutsideHeap,
    HiddenHeap,
    BrokenPromise,
    // Advice
    UnboundedStatic,
    NewerDenyFlags,
    VendorSize,
    ParameterOrder,
};

using RuleSet = std::bitset<256>;

/// What a rule's examples are written in.
enum class ExampleForm : uint8_t { Rootsig, Hlsl, Cpp, Metadata, HexBytes, Settings, Lesson };

struct RuleSpec {
    Rule rule = Rule::UnexpectedToken;
    std::string_view id;
    /// A rule about one compiler is a note while the other is chosen.
    Severity severity = Severity::Error;
    std::string_view summary;
    std::string_view explanation;
    std::string_view failing = {};
    std::string_view mended = {};
    ExampleForm form = ExampleForm::Rootsig;
    /// Command-line options that both examples are checked with.
    std::string_view options = {};
    /// The HLSL of the shaders that the examples are checked against, and its new text where that is what is mended.
    std::string_view shader = {};
    std::string_view mendedShader = {};
};

struct RuleGroup {
    std::string_view title;
    std::span<const RuleSpec> rules;
};

std::span<const RuleGroup> ruleGroups();
std::vector<const RuleSpec*> allRules();
const RuleSpec& specOf(Rule rule);
/// The failure suggests the nearest id.
Result<Rule> findRule(std::string_view id);
/// False where there would be no telling what the signature is.
bool canBeSwitchedOff(Rule rule);
std::string_view nameOf(Severity severity);

} // namespace rootsig

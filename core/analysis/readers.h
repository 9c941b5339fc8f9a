#pragma once

#include "core/analysis/analysis.h"
#include "core/formats/hlsl/signature_string.h"

#include <functional>

/// The steps of `analyse`, one for each kind of input.
namespace rootsig {

namespace cpp {
class Unit;
}

void readBareText(Analysis& analysis);
void readSource(Analysis& analysis);
void readCppSource(Analysis& analysis);
/// The containers in the arrays of C source; returns whether there are any.
bool readArrays(Analysis& analysis);
void readModule(Analysis& analysis);
void readJson(Analysis& analysis);
/// The containers that lie among other bytes; returns whether the input is such a file.
bool readPack(Analysis& analysis);
void readBlob(Analysis& analysis, std::string name, const SourcePtr& bytes);

using StringParser = std::function<ParsedSignature(const SignatureText&, Dialect, Diagnostics&)>;

/// Parses the string in the dialect that its comment and the options give.
void parseFound(FoundSignature& found, SignatureString string, const StringParser& parser, const Options& options);

/// Gives a signature from a blob or metadata the compiler that its text will be written for.
void chooseCompiler(Signature& signature, const Options& options);

/// Counts a signature's elements towards the limit for a file, and reports the one that passes it.
void countElements(Analysis& analysis, const FoundSignature& found);
/// No further signature should be read.
bool isFull(const Analysis& analysis);

/// Applies the rules to a signature that has been read.
void judge(FoundSignature& found, const Options& options);

/// Holds the signatures against the shaders and the partners of the options.
void checkShaders(Analysis& analysis);

/// Holds the binding calls of a C++ file against the signatures that it builds.
void checkOwnCalls(Analysis& analysis, const std::shared_ptr<cpp::Unit>& unit);
/// Holds those of the options' files against the chosen signature.
void checkGivenCalls(Analysis& analysis);

} // namespace rootsig

#pragma once

#include "core/ide/snapshot.h"

namespace rootsig {

/// Whose calling code to run, where the project's settings name any. That of an included signature would slow every
/// keystroke in every shader, and only an edit to the signature or a search needs it.
enum class CallersOf : bool { OwnSignatures, AllSignatures };

/// For an editor that shows each file by itself. A file has only the signatures that it holds, uses or, as calling
/// code, sets. The options must have their caches.
SnapshotPtr snapshotInProject(const Input& input, Options options, CallersOf callers);

/// Gives calling code the problems of its calls, but not the signature, which stays with its own file.
void addProblemsOfCalls(Analysis& analysis, const Options& options);

/// `CallersOf::AllSignatures` would give more.
bool lacksCallers(const Snapshot& snapshot);

} // namespace rootsig

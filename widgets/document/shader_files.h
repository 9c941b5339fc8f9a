#pragma once

#include "core/analysis/shader_folder.h"
#include "core/binary/pack.h"
#include "widgets/document/attachment.h"

#include <QPromise>

/// Reading shaders from disk. All of it may run on any thread.
namespace rootsig::ui {

/// Told how many files of how many are done. Returning false ends the work.
using Progress = std::function<bool(int done, int total)>;

template <typename Value>
Progress progressOf(QPromise<Value>& promise) {
    return [&promise](int done, int total) {
        promise.setProgressRange(0, total);
        promise.setProgressValue(done);
        return !promise.isCanceled();
    };
}

/// Counts the MiB of a pack in place of files.
ScanProgress byteProgress(const Progress& progress);

/// What shader source is read with.
struct SourceContext {
    Environment environment = {};
    /// The text of tabs, which stands in for their files.
    std::vector<SourcePtr> unsaved = {};
};

class Workspace;
/// With the active document's defines. Only for the window's thread.
SourceContext sourceContextOf(const Workspace& workspace);

/// Changes with the defines, and with the unsaved text of these files.
size_t stampOf(const SourceContext& context, const QSet<QString>& sources);

/// Visits a file, each container of a pack, or each file of shaders below a folder. One that holds none is a failure.
void visitShaderFiles(const QString& path, const SourceContext& context, const Progress& progress,
                      const std::function<void(const Result<Analysis>&)>& visit);

/// Gives back `known` if nothing has changed since that was read.
ShaderFilesPtr readShaderFiles(const QString& path, const ShaderFilesPtr& known = {}, const SourceContext& context = {},
                               const Progress& progress = {});

/// The shaders of a file that has been read already.
ShaderFilesPtr shaderFilesOf(const QString& path, const Analysis& analysis);

} // namespace rootsig::ui

#pragma once

#include "core/analysis/analysis.h"

#include <QTemporaryDir>
#include <QTest>

/// Helpers that keep a test down to its input and its expectation.
namespace rootsig::test {

QString qt(std::string_view text);

/// Analyses text as if it were in a file of this name, which decides its kind.
Analysis analyseAs(const std::string& path, std::string content, Options options = {});

/// The model of signature text that must have no errors.
Signature modelOf(const std::string& text);

/// "error missing-comma 1:7", one a line.
QString verdicts(const Diagnostics& diagnostics);
/// All messages, one a line.
QString messages(const Diagnostics& diagnostics);

/// A file of the repository.
std::string repositoryFile(const std::string& path);

/// A temporary folder to put files in.
class Folder {
public:
    /// Returns the file's full path.
    std::string write(const std::string& name, std::string_view content) const;
    std::string read(const std::string& name) const;
    std::string path(const std::string& name = {}) const;
    Analysis analyse(const std::string& name, Options options = {}) const;

private:
    QTemporaryDir folder_;
};

struct Run {
    int status = -1;
    QByteArray out;
    QByteArray err;
};

Run runProgram(const QString& program, const QStringList& arguments, const std::string& folder,
               const QByteArray& input = {});
/// The one built with the tests, unless ROOTSIG_UNDER_TEST names another.
QString rootsigProgram();
bool isRootsigForWindows();
Run runRootsig(const QStringList& arguments, const Folder& folder, const QByteArray& input = {});

} // namespace rootsig::test

/// Fails with both strings shown.
#define VERIFY_CONTAINS(text, part) QVERIFY2(QString(text).contains(part), qPrintable(QString(text)))

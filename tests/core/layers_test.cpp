#include "tests/support/checks.h"

#include <QDirIterator>
#include <QRegularExpression>

using namespace rootsig::test;

/// Holds the includes to the table of layers in docs/architecture.md.
class LayersTest : public QObject {
    Q_OBJECT

    static QStringList captures(const QString& path, const QString& pattern) {
        QStringList found;
        for (const QRegularExpressionMatch& match : QRegularExpression(pattern, QRegularExpression::MultilineOption)
                                                        .globalMatch(qt(repositoryFile(path.toStdString()))))
            found << match.captured(1);
        return found;
    }

    static QStringList includesOf(const QString& path) { return captures(path, "^#include \"(.*\\.h)\""); }

    static QStringList sourcesIn(const QStringList& folders) {
        QStringList paths;
        for (const QString& folder : folders)
            for (QDirIterator files(ROOTSIG_SOURCE_DIR "/" + folder, {"*.h", "*.cpp"}, QDir::Files,
                                    QDirIterator::Subdirectories);
                 files.hasNext();)
                if (const QString path = files.next(); !path.contains("/app/vscode/node_modules/"))
                    paths << QDir(ROOTSIG_SOURCE_DIR).relativeFilePath(path);
        return paths;
    }

    /// The folder of the table that holds the file, and its row.
    std::pair<QString, qsizetype> layerOf(const QString& path) const {
        for (qsizetype row = 0; row < rows_.size(); ++row)
            for (const QString& folder : QString(rows_[row]).remove('`').split(", "))
                if (path.startsWith(folder + '/'))
                    return {folder, row};
        return {{}, -1};
    }

    const QStringList rows_ = captures("docs/architecture.md", "^\\| (`(?:core|widgets|app)/[^|]*`) \\|");

private slots:
    void noIncludePointsUp() {
        const QStringList sources = sourcesIn({"core", "widgets", "app"});
        QVERIFY(sources.size() > 100);
        QStringList faults;
        for (const QString& source : sources) {
            const auto [folder, row] = layerOf(source);
            if (row < 0)
                faults << source + " is in no layer";
            for (const QString& include : includesOf(source))
                if (const auto [other, otherRow] = layerOf(include); other != folder && otherRow >= row)
                    faults << source + " includes " + include;
        }
        QVERIFY2(faults.isEmpty(), qPrintable(faults.join('\n')));
    }

    void coreHasNoQt() {
        for (const QString& source : sourcesIn({"core"}))
            QVERIFY2(captures(source, "^#include <(Q\\w+)").isEmpty(), qPrintable(source));
    }

    void preprocessorKnowsNothingOfSignatures() {
        for (const QString& source : sourcesIn({"core/preprocessor"}))
            QVERIFY2(captures(source, "(?i)(signature)").isEmpty(), qPrintable(source));
    }

    void installedHeadersAreFewAndWhole() {
        const QStringList installed = captures("cmake/Install.cmake", "(core/[\\w/]+\\.h)");
        QVERIFY(installed.contains("core/analysis/analysis.h") && installed.size() <= 20);
        for (const QString& header : installed)
            for (const QString& include : includesOf(header))
                QVERIFY2(installed.contains(include), qPrintable(header + " includes " + include));
    }
};

QTEST_GUILESS_MAIN(LayersTest)
#include "layers_test.moc"

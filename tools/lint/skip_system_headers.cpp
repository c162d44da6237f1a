// A plugin for clang-tidy 19, which otherwise spends half its time finding faults in system headers and discarding
// them. Its one check reports nothing: it limits what the others visit to the project's own declarations.

#include <vector>

#include <clang-tidy/ClangTidyCheck.h>
#include <clang-tidy/ClangTidyModule.h>
#include <clang-tidy/ClangTidyModuleRegistry.h>

namespace {

using clang::ast_matchers::MatchFinder;

class SkipSystemHeaders : public clang::tidy::ClangTidyCheck {
public:
    using ClangTidyCheck::ClangTidyCheck;

    void registerMatchers(MatchFinder* finder) override {
        finder->addMatcher(clang::ast_matchers::translationUnitDecl(), this);
    }

    /// The translation unit is matched before anything in it is visited.
    void check(const MatchFinder::MatchResult& result) override {
        std::vector<clang::Decl*> ours;
        // None of ours is in a precompiled header, so that need not be read.
        for (clang::Decl* declaration : result.Context->getTranslationUnitDecl()->noload_decls()) {
            const clang::SourceLocation place = declaration->getLocation();
            if (place.isValid() && !result.SourceManager->isInSystemHeader(place)) ours.push_back(declaration);
        }
        result.Context->setTraversalScope(ours);
    }
};

class Module : public clang::tidy::ClangTidyModule {
public:
    void addCheckFactories(clang::tidy::ClangTidyCheckFactories& factories) override {
        factories.registerCheck<SkipSystemHeaders>("kitloft-skip-system-headers");
    }
};

const clang::tidy::ClangTidyModuleRegistry::Add<Module> registered("kitloft", "Skips system headers");

}  // namespace

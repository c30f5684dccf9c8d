import type { ProjectFiles } from '../project.js';
import type { DetectedBuild, WorkflowStep } from './toolchain.js';

const MAVEN_VERSION = /<(?:java\.version|maven\.compiler\.(?:release|source))>(?:1\.)?(\d+)/;
const GRADLE_VERSION = /(?:JavaLanguageVersion\.of|jvmToolchain)\((\d+)/;

function setUpJava(version = '21'): WorkflowStep[] {
  return [
    { uses: 'actions/setup-java@v5', with: { distribution: 'temurin', 'java-version': version } },
  ];
}

export async function maven(project: ProjectFiles): Promise<DetectedBuild | null> {
  if (!project.has('pom.xml')) return null;
  const program = project.isExecutable('mvnw') ? './mvnw' : 'mvn';
  return {
    steps: setUpJava(MAVEN_VERSION.exec(await project.read('pom.xml'))?.[1]),
    downloads: ['~/.m2/repository'],
    command: [program, '--batch-mode', '--quiet', 'compile'],
  };
}

export async function gradle(project: ProjectFiles): Promise<DetectedBuild | null> {
  const files = ['build.gradle.kts', 'build.gradle', 'settings.gradle.kts', 'settings.gradle'];
  const file = files.find((name) => project.has(name));
  if (!file) return null;
  const script = await project.read(file);
  const hasWrapper = project.isExecutable('gradlew');
  const build = {
    steps: setUpJava(GRADLE_VERSION.exec(script)?.[1]),
    downloads: ['~/.gradle/caches/modules-2', '~/.gradle/wrapper'],
    command: [hasWrapper ? './gradlew' : 'gradle', '--no-daemon', 'classes'],
  };
  if (!hasWrapper)
    return { ...build, doubt: 'there is no executable `gradlew` to pin the version' };
  return /android|multiplatform/i.test(script)
    ? { ...build, doubt: 'Android and multiplatform builds have no `classes` task' }
    : build;
}

import { Card, Field, Form } from "./parts";
import { signIn } from "./session";
import type { Session } from "./types";

function Ways({ session }: { session: Session }) {
  if (session.byProxy) {
    return (
      <p class="note">
        Your site has signed you in, but not under a name that is on this roster. Ask your
        instructor to add you.
      </p>
    );
  }
  if (!session.maySignIn) {
    return (
      <p class="note">
        This connection is not encrypted, so your code would not be safe on it. Ask your instructor
        for an address that begins with https.
      </p>
    );
  }
  return (
    <>
      <Form primary button="Sign in" onSubmit={(value) => signIn(value("code"))}>
        <Field label="Your code" name="code" required spellcheck={false} autocapitalize="none" />
      </Form>
      <p class="note">
        Your instructor gives you a code. It works once, and this browser then stays signed in. If
        you run this server, its token works too.
      </p>
    </>
  );
}

export function SignIn({ session }: { session: Session }) {
  return (
    <Card title="Sign in">
      <Ways session={session} />
    </Card>
  );
}
